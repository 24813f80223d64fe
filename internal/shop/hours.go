package shop

import (
	"slices"
	"time"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/toggle"
)

// Refusals about when an order may be placed.
var (
	ErrClosed  = errs.New(errs.Conflict, "shop.closed", "店铺已打烊，暂不接单", "The shop is closed and is not taking orders.")
	ErrBadSlot = errs.New(errs.Invalid, "shop.bad_slot", "该时间不可预约，请重新选择", "That time cannot be booked. Choose another.").At("slot")
)

// lookAhead bounds the search for the next opening.
const lookAhead = 60 * 24 * time.Hour

// Span is a weekly opening. One that does not close later than it opens runs past midnight.
type Span struct {
	Days  []int            `json:"days" validate:"required,min=1,max=7,dive,min=1,max=7" doc:"Days on which it opens; 1 is Monday"`
	Open  *clock.TimeOfDay `json:"open" validate:"required" example:"18:00"`
	Close *clock.TimeOfDay `json:"close" validate:"required" example:"02:00"`
}

func (s Span) end() clock.TimeOfDay {
	if *s.Close <= *s.Open {
		return *s.Close + clock.EndOfDay
	}
	return *s.Close
}

// spansOn returns the spans that open on a date.
func (s *Shop) spansOn(date clock.Day) []Span {
	if slices.Contains(s.Holidays, date) {
		return nil
	}
	if len(s.Hours) == 0 {
		return []Span{{Open: new(clock.TimeOfDay), Close: new(clock.EndOfDay)}}
	}
	weekday := date.Weekday()
	return slices.DeleteFunc(slices.Clone(s.Hours), func(span Span) bool { return !slices.Contains(span.Days, weekday) })
}

// withinHours goes by the wall clock, so hours hold on the days that daylight saving changes.
func (s *Shop) withinHours(at clock.Instant) bool {
	if len(s.Hours) == 0 && len(s.Holidays) == 0 {
		return true
	}
	wall := at.In(s.Calendar.Zone)
	covers := func(minute clock.TimeOfDay) func(Span) bool {
		return func(span Span) bool { return *span.Open <= minute && minute < span.end() }
	}
	today, minute := clock.DayOf(wall), clock.TimeOf(wall)
	return slices.ContainsFunc(s.spansOn(today), covers(minute)) ||
		slices.ContainsFunc(s.spansOn(today.Add(-1)), covers(minute+clock.EndOfDay))
}

// OpenAt reports whether the switch is on, no pause is running and the hours allow it.
func (s *Shop) OpenAt(at clock.Instant) bool {
	return s.Status == toggle.On && at >= s.PausedUntil && s.withinHours(at)
}

// NextOpening returns the first moment from the given one at which the shop is open, or 0 if the
// switch is off or that is too far ahead.
func (s *Shop) NextOpening(from clock.Instant) clock.Instant {
	if s.Status == toggle.Off {
		return 0
	}
	from = max(from, s.PausedUntil)
	for at := from; at.Sub(from) < lookAhead; at = s.nextChance(at) {
		if s.withinHours(at) {
			return at
		}
	}
	return 0
}

// nextChance returns the next moment at which a closed shop could open: an opening time, midnight,
// or a change of the clocks.
func (s *Shop) nextChance(after clock.Instant) clock.Instant {
	wall := after.In(s.Calendar.Zone)
	minute, next := clock.TimeOf(wall), clock.EndOfDay
	for _, span := range s.Hours {
		if *span.Open > minute {
			next = min(next, *span.Open)
		}
	}
	chance := wall.Truncate(time.Minute).Add(time.Duration(next-minute) * time.Minute)
	if change, changes := clock.ChangeBy(wall, chance); changes {
		return clock.At(change)
	}
	return clock.At(chance)
}

// CanBook reports whether an order placed now may be handed over at slot.
func (s *Shop) CanBook(slot, now clock.Instant, delivered bool) bool {
	wall := slot.In(s.Calendar.Zone)
	return wall.Truncate(time.Minute).Equal(wall) && int(clock.TimeOf(wall))%s.SlotMinutes == 0 &&
		slot >= now.Add(s.Lead(delivered)) && slot < s.bookableUntil(now) && s.OpenAt(slot)
}

func (s *Shop) bookableUntil(now clock.Instant) clock.Instant {
	return s.Calendar.Start(s.Calendar.Day(now).Add(s.OrderAheadDays))
}

// Slots lists every time that CanBook allows.
func (s *Shop) Slots(now clock.Instant, delivered bool) []clock.Instant {
	const step = 5 * time.Minute // Divides every slot length and every zone's offset.
	var slots []clock.Instant
	for slot, end := clock.At(now.In(time.UTC).Truncate(step)), s.bookableUntil(now); slot < end; slot = slot.Add(step) {
		if s.CanBook(slot, now, delivered) {
			slots = append(slots, slot)
		}
	}
	return slots
}

// ByHours returns the shop as it would be, switched on and not paused.
func (s *Shop) ByHours() *Shop {
	open := *s
	open.Status, open.PausedUntil = toggle.On, 0
	return &open
}

// ClosedThroughout reports whether the hours, whatever the switch says, leave no moment from begin to end.
func (s *Service) ClosedThroughout(begin, end clock.Instant) bool {
	opens := s.snapshot.Last().ByHours().NextOpening(begin)
	return opens == 0 || opens >= end
}
