package clock

import (
	"strings"
	"time"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
)

// Instant is a moment in UTC milliseconds. Zero means "not set".
type Instant int64

// ErrBadTime refuses text that is no date and time.
var ErrBadTime = errs.Rule("应为时间，如 2027-01-31 18:30:00", "must be a time such as 2027-01-31 18:30:00")

// At converts t.
func At(t time.Time) Instant { return Instant(t.UnixMilli()) }

// Now reads c.
func Now(c Clock) Instant { return At(c.Now()) }

// In gives the instant as a wall time of zone.
func (i Instant) In(zone *time.Location) time.Time { return time.UnixMilli(int64(i)).In(zone) }

// Add returns the instant d later.
func (i Instant) Add(d time.Duration) Instant { return i + Instant(d.Milliseconds()) }

// Sub returns the time from earlier to i.
func (i Instant) Sub(earlier Instant) time.Duration {
	return time.Duration(i-earlier) * time.Millisecond
}

var dateSeparators = strings.NewReplacer("/", "-", "年", "-", "月", "-", "日", "")

// ParseInstant reads a year-first time. One without an offset is a wall time of zone.
func ParseInstant(typed string, zone *time.Location) (Instant, error) {
	spelled := dateSeparators.Replace(text.Narrow(typed))
	for _, layout := range []string{"2006-1-2 15:04:05", "2006-1-2 15:04", time.RFC3339, "2006-1-2T15:04:05", "2006-1-2T15:04"} {
		if t, err := time.ParseInLocation(layout, spelled, zone); err == nil && t.Unix() > 0 && t.In(zone).Year() <= 9999 {
			return At(t), nil
		}
	}
	return 0, ErrBadTime
}
