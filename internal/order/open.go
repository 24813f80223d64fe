package order

import (
	"context"
	"slices"
	"time"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

const (
	boardLimit = 1000
	sweepLimit = 500
)

// Board lists the orders that the shop still has to finish, oldest first. It holds up to 1,000 of each
// status: those that have waited longest to be accepted, and of the others the newest.
func (s *Service) Board(ctx context.Context) ([]Order, error) {
	var open []Order
	seen := map[int64]int{}
	// Reading in the direction that orders move, one that moves meanwhile is seen twice, never missed.
	for _, status := range []Status{Waiting, Accepted, Dispatched} {
		kept := newestFirst
		if status == Waiting {
			kept = "order_time, id"
		}
		found, err := orders.All(ctx, s.db, "status = ? ORDER BY "+kept+" LIMIT ?", status, boardLimit)
		if err != nil {
			return nil, err
		}
		if kept == newestFirst {
			slices.Reverse(found)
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

// Serving returns a business day's open pickup and table orders, by number alone, with those of the
// day before that were due within the last two hours.
func (s *Service) Serving(ctx context.Context, day clock.Day) (serving Serving, err error) {
	list := func(numbers *[]int, status Status, latest string) error {
		return s.db.Select(ctx, numbers, `SELECT pickup_number FROM orders WHERE status = ? AND mode <> ?
			AND (business_day = ? OR business_day = ? AND estimated_delivery_time > ?) ORDER BY `+latest+" DESC LIMIT 100",
			status, Delivery, day, day.Add(-1), s.db.Now().Add(-2*time.Hour))
	}
	if err := list(&serving.Preparing, Accepted, "id"+db.NoIndex); err != nil {
		return serving, err
	}
	slices.Reverse(serving.Preparing)
	err = list(&serving.Ready, Dispatched, "dispatch_time")
	return serving, err
}

// UnpaidSince returns a bounded number of the orders placed by cutoff and still unpaid.
func (s *Service) UnpaidSince(ctx context.Context, cutoff clock.Instant) ([]int64, error) {
	return s.overdue(ctx, Unpaid, cutoff, "pay_deadline <= ?", s.db.Now())
}

// LastRestored names the counter that holds the id of the last order to have come from a backup.
const LastRestored = "orders.restored"

// WaitingSince returns a bounded number of the orders that have awaited acceptance since cutoff.
// For an order placed ahead, the wait counts from its slot. One from a backup may have been served
// since, and is left out.
func (s *Service) WaitingSince(ctx context.Context, cutoff clock.Instant) ([]int64, error) {
	return s.overdue(ctx, Waiting, cutoff, "checkout_time <= ? AND slot <= ? AND id > ?", cutoff, cutoff, s.db.Counter(LastRestored).Seen())
}

// DispatchedSince returns a bounded number of the orders that have been out, or ready, since cutoff.
func (s *Service) DispatchedSince(ctx context.Context, cutoff clock.Instant) ([]int64, error) {
	return s.overdue(ctx, Dispatched, cutoff, "dispatch_time <= ? AND slot <= ?", cutoff, cutoff)
}

// SoldAtCounterSince returns a bounded number of the paid counter orders that were due by cutoff and are still being prepared.
func (s *Service) SoldAtCounterSince(ctx context.Context, cutoff clock.Instant) ([]int64, error) {
	return s.overdue(ctx, Accepted, cutoff, "channel = ? AND pay_status = ? AND estimated_delivery_time <= ?", Counter, Paid, cutoff)
}

func (s *Service) overdue(ctx context.Context, status Status, cutoff clock.Instant, condition string, args ...any) (ids []int64, err error) {
	args = append(append([]any{status, cutoff}, args...), sweepLimit)
	err = s.db.Select(ctx, &ids, "SELECT id FROM orders WHERE status = ? AND order_time <= ? AND "+condition+" ORDER BY order_time LIMIT ?", args...)
	return ids, err
}
