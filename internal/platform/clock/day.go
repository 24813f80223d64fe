package clock

import (
	"fmt"
	"strings"
	"time"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
)

// Refusals of text that is no date, or no time of day.
var (
	ErrBadDay       = errs.Rule("应为日期，如 2027-01-31", "must be a date such as 2027-01-31")
	ErrBadTimeOfDay = errs.Rule("应为 00:00 到 24:00 之间的时刻", "must be a time of day from 00:00 to 24:00")
)

// Day is a calendar date as yyyy-MM-dd, so that days sort as text.
type Day string

// DayOf returns t's date in t's zone.
func DayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// UnmarshalText reads a year-first date from 1900 to 2999, so that the days around it have four-digit years too.
func (d *Day) UnmarshalText(typed []byte) error {
	spelled := strings.ReplaceAll(dateSeparators.Replace(text.Narrow(string(typed))), ".", "-")
	for _, layout := range []string{"2006-1-2", "20060102"} {
		if t, err := time.Parse(layout, spelled); err == nil && t.Year() >= 1900 && t.Year() < 3000 {
			*d = DayOf(t)
			return nil
		}
	}
	return ErrBadDay
}

func (d Day) midnight() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d)) // A Day is only made from a parsed or formatted date.
	return t
}

// Add returns the date that many days later.
func (d Day) Add(days int) Day { return DayOf(d.midnight().AddDate(0, 0, days)) }

// Since counts the days from earlier to d.
func (d Day) Since(earlier Day) int {
	return int((d.midnight().Unix() - earlier.midnight().Unix()) / (24 * 60 * 60))
}

// Weekday numbers the days from 1, Monday, to 7.
func (d Day) Weekday() int { return (int(d.midnight().Weekday())+6)%7 + 1 }

// At returns the first moment at which clocks in zone show the given time on d, or jump past it.
// time.Date leaves open which moment it picks when daylight saving skips or repeats that time.
func (d Day) At(at TimeOfDay, zone *time.Location) Instant {
	asUTC := d.midnight().Add(time.Duration(at) * time.Minute)
	for from := asUTC.Add(-24 * time.Hour).In(zone); ; {
		_, offset := from.Zone()
		moment := asUTC.Add(-time.Duration(offset) * time.Second)
		change, changes := ChangeBy(from, moment)
		if !changes {
			return max(At(moment), At(from))
		}
		from = change
	}
}

// ChangeBy returns the first moment after from, and no later than by, at which from's zone may change its clocks.
func ChangeBy(from, by time.Time) (change time.Time, changes bool) {
	_, change = from.ZoneBounds()
	return change, change.After(from) && !change.After(by)
}

// TimeOfDay counts minutes on a wall clock from midnight. It is written as HH:mm.
type TimeOfDay int

// EndOfDay is 24:00.
const EndOfDay TimeOfDay = 24 * 60

// TimeOf returns what a wall clock in t's zone shows.
func TimeOf(t time.Time) TimeOfDay { return TimeOfDay(t.Hour()*60 + t.Minute()) }

// MarshalText writes HH:mm.
func (t TimeOfDay) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%02d:%02d", t/60, t%60), nil
}

// UnmarshalText reads H:mm, from 0:00 to 24:00.
func (t *TimeOfDay) UnmarshalText(typed []byte) error {
	spelled := text.Narrow(string(typed))
	if spelled == "24:00" {
		*t = EndOfDay
		return nil
	}
	parsed, err := time.Parse("15:04", spelled)
	if err != nil {
		return ErrBadTimeOfDay
	}
	*t = TimeOf(parsed)
	return nil
}

// Calendar cuts time into a shop's business days.
type Calendar struct {
	Zone *time.Location
	// Cutoff is when a business day begins. Earlier hours belong to the day before.
	Cutoff TimeOfDay
}

// Day returns the business day that holds i.
func (c Calendar) Day(i Instant) Day {
	wall := i.In(c.Zone)
	date := DayOf(wall)
	if TimeOf(wall) < c.Cutoff && i < c.Start(date) { // Clocks that go back over the cut-off do not undo it.
		return date.Add(-1)
	}
	return date
}

// Start returns the first moment of business day d.
func (c Calendar) Start(d Day) Instant { return d.At(c.Cutoff, c.Zone) }
