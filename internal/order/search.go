package order

import (
	"context"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/serial"
	"kaifan/internal/platform/text"
)

const (
	newestFirst = "order_time DESC, id DESC"
	boardLimit  = 1000
	sweepLimit  = 500
)

var endsBeforeItBegins = errs.Rule("不能早于开始时间", "must not be before beginTime")

// Query filters the merchant's search.
type Query struct {
	page.Request
	Number    text.Code     `query:"number" validate:"max=64" doc:"Any part of it"`
	Phone     text.Phone    `query:"phone" validate:"max=32" doc:"Any part of it"`
	Status    Status        `query:"status" validate:"omitempty,enum"`
	Mode      Mode          `query:"mode" validate:"omitempty,enum"`
	Channel   Channel       `query:"channel" validate:"omitempty,enum"`
	DinerID   int64         `query:"userId"`
	BeginTime clock.Instant `query:"beginTime" doc:"Inclusive"`
	EndTime   clock.Instant `query:"endTime" doc:"Inclusive"`
}

// Search lists orders with their lines, newest first.
func (s *Service) Search(ctx context.Context, q Query) (page.Of[Order], error) {
	if q.EndTime != 0 && q.EndTime < q.BeginTime {
		return page.Of[Order]{}, check.Field("endTime", endsBeforeItBegins)
	}
	var filter db.Filter
	if len(q.Number) == serial.Length {
		filter.When(true, "number = ?", q.Number)
	} else {
		filter.Contains("number", string(q.Number))
	}
	filter.Phone("phone", q.Phone)
	filter.When(q.Mode != "", "mode = ?", q.Mode)
	filter.When(q.Channel != "", "channel = ?", q.Channel)
	filter.When(q.DinerID != 0, "user_id = ?", q.DinerID)
	filter.When(q.BeginTime != 0, "order_time >= ?", q.BeginTime)
	filter.When(q.EndTime != 0, "order_time < ?", q.EndTime.Add(time.Second))
	byStatusAlone := filter.Len() == 0
	filter.When(q.Status != 0, "status = ?", q.Status)
	if !byStatusAlone {
		return s.withLines(ctx)(orders.Page(ctx, s.db, filter, newestFirst, q.Request))
	}
	totals, err := s.Totals(ctx)
	if err != nil {
		return page.Of[Order]{}, err
	}
	return s.withLines(ctx)(orders.PageOf(ctx, s.db, filter, newestFirst, q.Request, *totals.of(q.Status)))
}

// HistoryQuery filters a diner's own orders.
type HistoryQuery struct {
	page.Request
	Status    Status     `query:"status" validate:"omitempty,enum"`
	PayStatus *PayStatus `query:"payStatus" validate:"omitnil,enum"`
}

// History lists the context's diner's orders with their lines, newest first.
func (s *Service) History(ctx context.Context, q HistoryQuery) (page.Of[Order], error) {
	var filter db.Filter
	filter.When(true, "user_id = ?", actor.From(ctx).ID)
	filter.When(q.Status != 0, "status + 0 = ?", q.Status) // The sum keeps the planner on the diner's index.
	filter.When(q.PayStatus != nil, "pay_status = ?", q.PayStatus)
	return s.withLines(ctx)(orders.Page(ctx, s.db, filter, "id + 0 DESC", q.Request))
}

func (s *Service) withLines(ctx context.Context) func(page.Of[Order], error) (page.Of[Order], error) {
	return func(found page.Of[Order], err error) (page.Of[Order], error) {
		if err != nil {
			return found, err
		}
		return found, addLines(ctx, s.db, found.Records)
	}
}

// Board lists the orders that the shop still has to finish, oldest first, up to 1,000 of each status.
func (s *Service) Board(ctx context.Context) ([]Order, error) {
	var open []Order
	seen := map[int64]int{}
	// Reading in the direction that orders move, one that moves meanwhile is seen twice, never missed.
	for _, status := range []Status{Waiting, Accepted, Dispatched} {
		found, err := orders.All(ctx, s.db, "status = ? ORDER BY order_time, id LIMIT ?", status, boardLimit)
		if err != nil {
			return nil, err
		}
		for _, o := range found {
			if at, twice := seen[o.ID]; twice {
				open[at] = o
				continue
			}
			seen[o.ID], open = len(open), append(open, o)
		}
	}
	return open, addLines(ctx, s.db, open)
}

// Serving holds the pickup numbers for a screen in the shop.
type Serving struct {
	Preparing []int `json:"preparing" doc:"Oldest first"`
	Ready     []int `json:"ready" doc:"Most recently ready first"`
}

// Serving returns a business day's open pickup and table orders, by number alone.
func (s *Service) Serving(ctx context.Context, day clock.Day) (serving Serving, err error) {
	const query = "SELECT pickup_number FROM orders WHERE status = ? AND mode <> ? AND business_day = ? ORDER BY "
	if err := s.db.Select(ctx, &serving.Preparing, query+"id LIMIT 100", Accepted, Delivery, day); err != nil {
		return serving, err
	}
	return serving, s.db.Select(ctx, &serving.Ready, query+"dispatch_time DESC LIMIT 100", Dispatched, Delivery, day)
}

// UnpaidSince returns a bounded number of the orders placed by cutoff and still unpaid.
func (s *Service) UnpaidSince(ctx context.Context, cutoff clock.Instant) ([]int64, error) {
	return s.overdue(ctx, Unpaid, cutoff, "pay_deadline <= ?", s.db.Now())
}

// WaitingSince returns a bounded number of the orders that have awaited acceptance since cutoff.
// For an order placed ahead, the wait counts from its slot.
func (s *Service) WaitingSince(ctx context.Context, cutoff clock.Instant) ([]int64, error) {
	return s.overdue(ctx, Waiting, cutoff, "checkout_time <= ? AND slot <= ?", cutoff, cutoff)
}

// DispatchedSince returns a bounded number of the orders that have been out, or ready, since cutoff.
func (s *Service) DispatchedSince(ctx context.Context, cutoff clock.Instant) ([]int64, error) {
	return s.overdue(ctx, Dispatched, cutoff, "dispatch_time <= ? AND slot <= ?", cutoff, cutoff)
}

func (s *Service) overdue(ctx context.Context, status Status, cutoff clock.Instant, condition string, args ...any) (ids []int64, err error) {
	args = append(append([]any{status, cutoff}, args...), sweepLimit)
	err = s.db.Select(ctx, &ids, "SELECT id FROM orders WHERE status = ? AND order_time <= ? AND "+condition+" ORDER BY order_time LIMIT ?", args...)
	return ids, err
}
