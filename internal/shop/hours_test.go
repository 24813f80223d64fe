package shop_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/shop"
	"kaifan/internal/testkit/property"
)

func TestMain(m *testing.M) {
	property.Seed(25)
	m.Run()
}

const minutesADay = 24 * 60

// weeks each begin on a Wednesday, so that a change of clocks on Sunday lies within.
var weeks = []struct{ zone, first string }{
	{"Asia/Shanghai", "2027-01-06"}, {"Asia/Kathmandu", "2027-01-06"},
	{"America/New_York", "2027-03-10"}, {"America/New_York", "2027-11-03"},
	{"Europe/Berlin", "2027-03-24"}, {"Europe/Berlin", "2040-12-26"},
}

// timesOfDay favour the small hours, when clocks change.
var timesOfDay = rapid.Map(rapid.OneOf(rapid.IntRange(0, minutesADay), rapid.SampledFrom([]int{0, 60, 90, 120, 150, 180, minutesADay})),
	func(minute int) *clock.TimeOfDay { return new(clock.TimeOfDay(minute)) })

var spans = rapid.Custom(func(t *rapid.T) shop.Span {
	days := rapid.OneOf(rapid.SliceOfNDistinct(rapid.IntRange(1, 7), 1, 7, rapid.ID), rapid.Just([]int{7}))
	return shop.Span{Days: days.Draw(t, "days"), Open: timesOfDay.Draw(t, "open"), Close: timesOfDay.Draw(t, "close")}
})

// paint is the model. It marks each open minute of the wall clock, taken as if it were UTC.
func paint(settings shop.Settings, first time.Time, days int) map[int64]bool {
	open := map[int64]bool{}
	for date := first.AddDate(0, 0, -2); date.Before(first.AddDate(0, 0, days)); date = date.AddDate(0, 0, 1) {
		for _, span := range settings.Hours {
			opens := slices.ContainsFunc(span.Days, func(day int) bool { return time.Weekday(day%7) == date.Weekday() })
			if !opens || slices.Contains(settings.Holidays, clock.Day(date.Format(time.DateOnly))) {
				continue
			}
			length := int(*span.Close - *span.Open)
			if length <= 0 {
				length += minutesADay
			}
			for minute := range length {
				open[date.Unix()/60+int64(*span.Open)+int64(minute)] = true
			}
		}
	}
	return open
}

func TestHoursAreRightAtEveryMinuteOfAWeek(t *testing.T) {
	for _, week := range weeks {
		t.Run(week.zone+" "+week.first, func(t *testing.T) {
			zone, err := time.LoadLocation(week.zone)
			require.NoError(t, err)
			first, err := time.Parse(time.DateOnly, week.first)
			require.NoError(t, err)
			rapid.Check(t, func(t *rapid.T) {
				rules := shop.Shop{Status: toggle.On, Calendar: clock.Calendar{Zone: zone}}
				rules.Hours = rapid.SliceOfN(spans, 1, 4).Draw(t, "hours")
				for _, day := range rapid.SliceOfN(rapid.IntRange(0, 6), 0, 2).Draw(t, "holidays") {
					rules.Holidays = append(rules.Holidays, clock.Day(week.first).Add(day))
				}
				rules.PausedUntil = clock.At(first).Add(time.Duration(rapid.IntRange(0, 600).Draw(t, "pause")) * time.Minute)
				checkWeek(t, &rules, first)
			})
		})
	}
}

// checkWeek walks backwards from well after the week, so that it always knows the next open minute.
func checkWeek(t *rapid.T, rules *shop.Shop, first time.Time) {
	const horizon = 23
	painted, zone := paint(rules.Settings, first, horizon+1), rules.Calendar.Zone
	var next clock.Instant
	for minute := horizon * minutesADay; minute >= 0; minute-- {
		at := clock.At(first).Add(time.Duration(minute) * time.Minute)
		_, offset := at.In(zone).Zone()
		open := at >= rules.PausedUntil && painted[(int64(at)/1000+int64(offset))/60]
		if open {
			next = at
		}
		if minute > 7*minutesADay {
			continue
		}
		if rules.OpenAt(at) != open {
			t.Fatalf("at %s, open should be %t", at.In(zone), open)
		}
		if minute%15 == 0 && rules.NextOpening(at) != next {
			t.Fatalf("at %s the shop next opens at %s, not %s", at.In(zone), next.In(zone), rules.NextOpening(at).In(zone))
		}
	}
}
