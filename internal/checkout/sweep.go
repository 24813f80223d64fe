package checkout

import (
	"context"
	"errors"
	"time"

	"kaifan/internal/order"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

const (
	// nightly is 01:00.
	nightly clock.TimeOfDay = 60
	// outTooLong is how long after dispatch the nightly sweep takes an order to have arrived.
	outTooLong = 2 * time.Hour
)

// ExpireUnpaid cancels orders that were not paid in time.
func (s *Service) ExpireUnpaid(ctx context.Context) error {
	return s.sweep(ctx, s.parts.DB.Now().Add(-s.parts.PayWithin), s.parts.Orders.UnpaidSince, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		return s.cancel(ctx, tx, o, order.Expire, "订单超时，自动取消", false)
	})
}

// CancelUnaccepted cancels, and refunds, orders that nobody accepted in time. One whose cash was
// taken is in somebody's hands, and is left to them.
func (s *Service) CancelUnaccepted(ctx context.Context) error {
	rules, err := s.parts.Shop.Get(ctx)
	if err != nil {
		return err
	}
	patience := time.Duration(rules.AcceptWithinMinutes) * time.Minute
	return s.sweep(ctx, s.parts.DB.Now().Add(-patience), s.parts.Orders.WaitingSince, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		return s.cancel(ctx, tx, o, order.Lapse, "商家未及时接单，自动取消", false)
	})
}

// CompleteForgotten completes orders that had been out, or ready, for hours at the last 01:00, so a
// shop whose computer was off then catches up. Cash that nobody recorded stays unpaid. A paid counter
// order needs no tap to be completed, as its diner would have spoken up.
func (s *Service) CompleteForgotten(ctx context.Context) error {
	nights, now := clock.Calendar{Zone: s.parts.Shop.Calendar().Zone, Cutoff: nightly}, s.parts.DB.Now()
	cutoff := nights.Start(nights.Day(now)).Add(-outTooLong)
	complete := func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		return s.parts.Orders.Apply(ctx, tx, o, order.AutoComplete, "")
	}
	return errors.Join(s.sweep(ctx, cutoff, s.parts.Orders.DispatchedSince, complete), s.sweep(ctx, cutoff, s.parts.Orders.SoldAtCounterSince, complete))
}

// sweep acts on the orders that have been overdue since cutoff, one transaction each, until none is
// left or ctx ends. An order that somebody else has moved meanwhile is skipped.
func (s *Service) sweep(ctx context.Context, cutoff clock.Instant, overdue func(context.Context, clock.Instant) ([]int64, error),
	act func(context.Context, *db.Tx, *order.Order) error,
) error {
	for {
		ids, err := overdue(ctx, cutoff)
		moved := 0
		for _, id := range ids {
			switch failure := s.withOrder(ctx, id, act); {
			case failure == nil:
				moved++
			case errors.Is(failure, db.ErrUnavailable):
				return failure
			case !errors.Is(failure, order.ErrWrongState) && !errors.Is(failure, ErrAskTheShop):
				err = errors.Join(err, failure)
			}
		}
		if moved == 0 || err != nil {
			return err
		}
	}
}
