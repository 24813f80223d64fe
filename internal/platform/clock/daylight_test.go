package clock_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
)

func TestEveryMinuteLiesInItsBusinessDayWhenClocksChange(t *testing.T) {
	for _, c := range []struct{ zone, eve string }{
		{"Asia/Shanghai", "2027-01-01"},
		{"America/New_York", "2027-03-13"}, {"America/New_York", "2027-11-06"},
		{"Europe/Berlin", "2027-03-27"}, {"Europe/Berlin", "2027-10-30"},
		{"America/Havana", "2027-03-13"}, {"America/Havana", "2027-11-06"}, // Midnight is skipped, then repeated.
		{"Europe/Berlin", "2040-12-30"}, // The last day of a leap year.
	} {
		zone, err := time.LoadLocation(c.zone)
		require.NoError(t, err)
		for _, cutoff := range []clock.TimeOfDay{0, 30, 90, 120, 150, 180, 240} {
			calendar, eve := clock.Calendar{Zone: zone, Cutoff: cutoff}, clock.Day(c.eve)
			// The model: a day begins the first time that the wall shows its date and the cut-off or later.
			day := eve
			for at := eve.At(12*60, zone); day != eve.Add(2); at = at.Add(time.Minute) {
				wall := at.In(zone)
				if next := day.Add(1); clock.DayOf(wall) == next && clock.TimeOf(wall) >= cutoff {
					day = next
					require.Equal(t, wall, calendar.Start(day).In(zone), "%v, cut-off %d", c, cutoff)
				}
				require.Equal(t, day, calendar.Day(at), "%s, cut-off %d", wall, cutoff)
			}
		}
	}
}
