// Package dayclose counts the money that moved on a business day, bridges it to the day's turnover,
// and stores that with the cash count. It may read any table, and writes only its closes.
package dayclose

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/trail"
)

// Refusals about closing a day.
var (
	ErrNotFound    = errs.New(errs.NotFound, "close.not_found", "日结记录不存在", "There is no such close.")
	ErrNotBegun    = errs.New(errs.Invalid, "close.not_begun", "营业日 %s 还没有开始", "The business day %s has not begun.").At("day")
	ErrOvertaken   = errs.New(errs.Conflict, "close.overtaken", "这一天的日结记录有变化，请先查看再日结", "This day’s closes are not those that you saw. Look at them before closing again.")
	ErrCashChanged = errs.New(errs.Conflict, "close.cash_changed", "刚有现金进出，应有现金已变为 %s 元，请重新清点", "Cash has just moved, and ¥%s is now expected. Count again.")
)

const newestFirst = "business_day DESC, revision DESC"

// Period is a business day and the time that it covers.
type Period struct {
	Day   clock.Day     `db:"business_day" json:"day"`
	Begin clock.Instant `db:"begin_time" json:"beginTime" nullable:"false"`
	End   clock.Instant `db:"end_time" json:"endTime" nullable:"false" doc:"Not included"`
}

// Close is the summary of one closing of a day. It never changes.
type Close struct {
	ID int64 `db:"id" json:"id"`
	Period
	Revision     int           `db:"revision" json:"revision" doc:"From 1 within the day. The highest stands"`
	Net          money.Fen     `db:"net" json:"net" doc:"Payments less refunds"`
	Turnover     money.Fen     `db:"turnover" json:"turnover"`
	OpeningFloat money.Fen     `db:"opening_float" json:"openingFloat"`
	CashExpected money.Fen     `db:"cash_expected" json:"cashExpected" doc:"The float, and the cash taken less the cash returned"`
	CashCounted  money.Fen     `db:"cash_counted" json:"cashCounted"`
	CashOver     money.Fen     `db:"cash_over" json:"cashOver" doc:"Negative when the till is short"`
	Note         string        `db:"note" json:"note"`
	EmployeeID   int64         `db:"employee_id" json:"employeeId"`
	EmployeeName string        `db:"employee_name" json:"employeeName"`
	Time         clock.Instant `db:"close_time" json:"closeTime" nullable:"false"`
}

// Snapshot is a close with the day's figures as they stood.
type Snapshot struct {
	Close
	Figures Figures `db:"figures" json:"figures"`
}

var (
	closes    = db.NewTable[Close]("day_closes", ErrNotFound)
	snapshots = db.NewTable[Snapshot]("day_closes", ErrNotFound)
)

// Service closes days.
type Service struct {
	db       *db.DB
	calendar func() clock.Calendar
}

// New returns the service.
func New(d *db.DB, calendar func() clock.Calendar) *Service { return &Service{d, calendar} }

// Preview is a business day as it stands now.
type Preview struct {
	Period
	Figures  Figures   `json:"figures"`
	Closes   []Close   `json:"closes" doc:"This day's, newest first"`
	Previous *Previous `json:"previous" doc:"The standing close of the last day before this that has one"`
}

// Previous is an earlier close, and whether it is out of date.
type Previous struct {
	Close
	MovedSince money.Fen `json:"movedSince" doc:"Its day's net now, less the net that it holds"`
}

// Preview reads a day that has begun, and stores nothing.
func (s *Service) Preview(ctx context.Context, day clock.Day) (Preview, error) {
	p, err := s.read(ctx, day)
	if err != nil || p.Previous == nil {
		return p, err
	}
	net, err := netMoved(ctx, s.db, p.Previous.Period)
	p.Previous.MovedSince = net - p.Previous.Net
	return p, err
}

func (s *Service) read(ctx context.Context, day clock.Day) (p Preview, err error) {
	calendar := s.calendar()
	if day > calendar.Day(s.db.Now()) {
		return p, ErrNotBegun.With(day)
	}
	near, err := closes.All(ctx, s.db, "business_day IN (?, ?) ORDER BY "+newestFirst, day, day.Add(1))
	if err != nil {
		return p, err
	}
	earlier, err := closes.All(ctx, s.db, "business_day < ? ORDER BY "+newestFirst+" LIMIT 1", day)
	if err != nil {
		return p, err
	}
	p.Period = periodOf(calendar, day, slices.Concat(near, earlier))
	p.Closes = slices.DeleteFunc(near, func(c Close) bool { return c.Day != day })
	if len(earlier) > 0 {
		p.Previous = &Previous{Close: earlier[0]}
	}
	facts, err := readFacts(ctx, s.db, p.Period)
	p.Figures = figuresOf(day, facts)
	return p, err
}

// periodOf cuts a day by the calendar, except that it meets the standing closes of the days beside
// it. A change of cut-off or time zone therefore counts no money twice and skips none.
func periodOf(calendar clock.Calendar, day clock.Day, newest []Close) Period {
	period := Period{day, calendar.Start(day), calendar.Start(day.Add(1))}
	for _, c := range slices.Backward(newest) {
		switch c.Day {
		case day.Add(-1):
			period.Begin = c.End
		case day.Add(1):
			period.End = c.Begin
		}
	}
	return period
}

// Count is what the person who closes a day found in the till.
type Count struct {
	Day          clock.Day  `json:"day" validate:"required" example:"2025-01-31"`
	OpeningFloat money.Fen  `json:"openingFloat" validate:"min=0,max=9999999999" doc:"The cash that the day began with" example:"200"`
	CashCounted  *money.Fen `json:"cashCounted" validate:"required,min=0,max=9999999999" example:"200"`
	Note         string     `json:"note" validate:"max=200"`
	Replaces     int        `json:"replaces" validate:"min=0" doc:"The revision that stands, to close a day again. A repeat is therefore refused"`
	CashExpected *money.Fen `json:"cashExpected" doc:"If the cash expected is not this, nothing is stored"`
}

// Close stores a day's figures with the count. Orders and refunds go on as before.
func (s *Service) Close(ctx context.Context, in Count) (Snapshot, error) {
	p, err := s.read(ctx, in.Day)
	if err != nil {
		return Snapshot{}, err
	}
	by, expected := actor.From(ctx), in.OpeningFloat+p.Figures.Cash.Net
	switch {
	case in.Replaces != len(p.Closes):
		return Snapshot{}, ErrOvertaken
	case in.CashExpected != nil && *in.CashExpected != expected:
		return Snapshot{}, ErrCashChanged.With(expected)
	}
	made := Snapshot{Figures: p.Figures, Close: Close{
		Period: p.Period, Revision: in.Replaces + 1, Net: p.Figures.Total.Net, Turnover: p.Figures.Turnover,
		OpeningFloat: in.OpeningFloat, CashExpected: expected, CashCounted: *in.CashCounted, CashOver: *in.CashCounted - expected,
		Note: in.Note, EmployeeID: by.ID, EmployeeName: by.Name,
	}}
	err = s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		made.ID, made.Time = 0, tx.Now()
		if err := snapshots.Insert(ctx, tx, &made); err != nil {
			return err
		}
		return trail.Record(ctx, tx, "day.close", string(in.Day), fmt.Sprintf("¥%s → ¥%s", expected, made.CashCounted))
	})
	if errors.Is(err, db.ErrDuplicate) {
		err = ErrOvertaken
	}
	return made, err
}

// Get returns a stored close.
func (s *Service) Get(ctx context.Context, id int64) (Snapshot, error) {
	return snapshots.Get(ctx, s.db, id)
}

// Page lists the standing close of each day, newest first.
func (s *Service) Page(ctx context.Context, request page.Request) (page.Of[Close], error) {
	var standing db.Filter
	standing.When(true, "id IN (SELECT MAX(id) FROM day_closes GROUP BY business_day)")
	return closes.Page(ctx, s.db, standing, "business_day DESC", request)
}
