package clock_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
)

var beijing = time.FixedZone("Beijing", 8*60*60)

func TestParseInstantReadsYearFirstTimesInTheShopsZone(t *testing.T) {
	want := clock.At(time.Date(2027, 1, 5, 7, 30, 0, 0, beijing))
	for _, typed := range []string{"2027-01-05 07:30:00", "2027/1/5 7:30", "２０２７年1月5日 07：30", "2027-01-05T07:30", "2027-01-04T23:30:00Z"} {
		got, err := clock.ParseInstant(typed, beijing)
		require.NoError(t, err, typed)
		assert.Equal(t, want, got, typed)
	}
	for _, typed := range []string{"2027-01-05", "01/05/2027 07:30", "2027-02-30 07:30", "2027-01-05 25:00", "1970-01-01 08:00"} {
		_, err := clock.ParseInstant(typed, beijing)
		assert.Error(t, err, typed)
	}
}

func TestDaysAndTimesOfDayAsTyped(t *testing.T) {
	var day clock.Day
	for _, typed := range []string{"2028-02-29", "2028/2/29", "2028.2.29", "20280229", "2028年2月29日"} {
		require.NoError(t, day.UnmarshalText([]byte(typed)), typed)
		assert.EqualValues(t, "2028-02-29", day)
	}
	require.Error(t, day.UnmarshalText([]byte("2027-02-29")))
	assert.Equal(t, 2, day.Weekday())
	assert.Equal(t, 366, day.Add(366).Since(day))

	var at clock.TimeOfDay
	for typed, want := range map[string]clock.TimeOfDay{"0:00": 0, "９：３０": 570, "24:00": clock.EndOfDay} {
		require.NoError(t, at.UnmarshalText([]byte(typed)), typed)
		assert.Equal(t, want, at)
	}
	assert.Error(t, at.UnmarshalText([]byte("24:01")))
}

func FuzzAMomentLiesWithinItsBusinessDay(f *testing.F) {
	london, err := time.LoadLocation("Europe/London")
	require.NoError(f, err)
	for _, moment := range []string{"2027-01-04T19:59:59Z", "2027-01-04T20:00:00Z", "2027-03-28T03:00:00Z", "2027-10-31T03:30:00Z"} {
		at, err := time.Parse(time.RFC3339, moment)
		require.NoError(f, err)
		f.Add(uint32(at.Unix()))
	}
	f.Fuzz(func(t *testing.T, seconds uint32) {
		moment := clock.At(time.Unix(int64(seconds), 0))
		for _, zone := range []*time.Location{beijing, london} {
			calendar := clock.Calendar{Zone: zone, Cutoff: 4 * 60}
			day := calendar.Day(moment)
			assert.LessOrEqual(t, calendar.Start(day), moment)
			assert.Less(t, moment, calendar.Start(day.Add(1)))
		}
	})
}

func FuzzATimeThatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	for _, typed := range []string{"2027/1/5 7:30", "２０２７年1月5日 07：30", "2027-01-04T23:30:00.5Z", "9999-12-31 23:59:59", "9999-12-31T23:59:59-12:00", "1970-01-01 08:00"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		read, err := clock.ParseInstant(typed, beijing)
		if err != nil {
			require.ErrorIs(t, err, clock.ErrBadTime)
			return
		}
		again, err := clock.ParseInstant(read.In(beijing).Format(time.DateTime), beijing)
		require.NoError(t, err)
		assert.Equal(t, read-read%1000, again)
	})
}

func FuzzADayThatIsReadIsCanonicalAndSortsAsText(f *testing.F) {
	for _, typed := range []string{"2028-02-29", "2028.2.29", "20281231", "2028年3月1日", "2027-02-29", "0000-01-01", "9999-12-31"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		var day, again clock.Day
		if day.UnmarshalText([]byte(typed)) != nil {
			return
		}
		require.NoError(t, again.UnmarshalText([]byte(day)))
		assert.Equal(t, day, again)
		assert.IsIncreasing(t, []clock.Day{day.Add(-1), day, day.Add(1)})
		assert.Equal(t, day, day.Add(1100).Add(-1100))
		assert.Equal(t, 1100, day.Since(day.Add(-1100)))
	})
}

func FuzzATimeOfDayThatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	for _, typed := range []string{"0:00", "９：３０", "24:00", "24:01", "-1:00"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		var at, again clock.TimeOfDay
		if at.UnmarshalText([]byte(typed)) != nil {
			return
		}
		written, err := at.MarshalText()
		require.NoError(t, err)
		require.NoError(t, again.UnmarshalText(written))
		assert.IsNonDecreasing(t, []clock.TimeOfDay{0, at, again, at, clock.EndOfDay})
	})
}
