// Package report answers the merchant's questions from the daily totals. It may read any table and writes none.
package report

import (
	"context"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
)

const maxDays = 1100

var (
	endsBeforeItBegins = errs.Rule("不能早于开始日期", "must not be before begin")
	tooLong            = errs.Rule("与开始日期相隔不能超过 %d 天", "must be within %d days of begin").With(maxDays)
)

// Range is a run of business days, both ends included. If absent it is the 30 days ending yesterday.
type Range struct {
	Begin clock.Day `query:"begin"`
	End   clock.Day `query:"end"`
}

// Service makes reports.
type Service struct {
	db       *db.DB
	calendar func() clock.Calendar
}

// New returns the service.
func New(d *db.DB, calendar func() clock.Calendar) *Service { return &Service{d, calendar} }

func (s *Service) today() clock.Day { return s.calendar().Day(s.db.Now()) }

// Resolve checks a range, or fills in an absent one.
func (s *Service) Resolve(r Range) (Range, error) {
	if r == (Range{}) {
		return Range{s.today().Add(-30), s.today().Add(-1)}, nil
	}
	if err := check.Present(r, "begin", "end"); err != nil {
		return r, err
	}
	switch span := r.End.Since(r.Begin); {
	case span < 0:
		return r, check.Field("end", endsBeforeItBegins)
	case span >= maxDays:
		return r, check.Field("end", tooLong)
	}
	return r, nil
}

// figures are those of one business day, or of several added up.
type figures struct {
	Day       clock.Day `db:"business_day"`
	Placed    int       `db:"placed"`
	Waiting   int       `db:"waiting"`
	Accepted  int       `db:"accepted"`
	Completed int       `db:"completed"`
	Cancelled int       `db:"cancelled"`
	Turnover  money.Fen `db:"turnover"`
	Joined    int       `db:"joined"`
}

const (
	orderFigures = "SELECT business_day, placed, waiting, accepted, completed, cancelled, turnover FROM order_days"
	dinerFigures = "SELECT business_day, joined FROM diner_days"
)

func (f *figures) add(other figures) {
	f.Placed += other.Placed
	f.Waiting += other.Waiting
	f.Accepted += other.Accepted
	f.Completed += other.Completed
	f.Cancelled += other.Cancelled
	f.Turnover += other.Turnover
	f.Joined += other.Joined
}

func (f figures) completionRate() float64 {
	if f.Placed == 0 {
		return 0
	}
	return float64(f.Completed) / float64(f.Placed)
}

func sum(days []figures) (total figures) {
	for _, day := range days {
		total.add(day)
	}
	return total
}

// daily returns an entry for every day of the range, from one query for each source.
func (s *Service) daily(ctx context.Context, r Range, sources ...string) ([]figures, error) {
	r, err := s.Resolve(r)
	if err != nil {
		return nil, err
	}
	days := make([]figures, r.End.Since(r.Begin)+1)
	for i := range days {
		days[i].Day = r.Begin.Add(i)
	}
	for _, source := range sources {
		var stored []figures
		if err := s.db.Select(ctx, &stored, source+" WHERE business_day BETWEEN ? AND ?", r.Begin, r.End); err != nil {
			return nil, err
		}
		for _, day := range stored {
			days[day.Day.Since(r.Begin)].add(day)
		}
	}
	return days, nil
}
