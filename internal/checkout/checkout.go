// Package checkout does whatever changes several domains at once: placing, paying, cancelling and
// refunding. It holds no SQL. Locks are taken in one order: cart, order, sale, stock, totals, printers.
package checkout

import (
	"context"
	"time"

	"kaifan/internal/address"
	"kaifan/internal/cart"
	"kaifan/internal/diner"
	"kaifan/internal/menu"
	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/jobs"
	"kaifan/internal/seckill"
	"kaifan/internal/shop"
	"kaifan/internal/ticket"
)

// Parts are the domains that checkout works across.
type Parts struct {
	DB        *db.DB
	Jobs      *jobs.Queue
	Shop      *shop.Service
	Menu      *menu.Service
	Carts     *cart.Service
	Diners    *diner.Service
	Addresses *address.Service
	Orders    *order.Service
	Payments  *payment.Service
	Sales     *seckill.Service
	Tickets   *ticket.Service
	// PayWithin is how long an order may stay unpaid.
	PayWithin time.Duration
}

// Service is the one path that every order takes.
type Service struct {
	parts  Parts
	writer *db.Batcher[placement, placed]
}

// New returns the service.
func New(parts Parts) *Service {
	s := &Service{parts: parts}
	s.writer = db.NewBatcher(parts.DB, s.write)
	if parts.Payments.Provider() != nil {
		parts.Jobs.Handle(payment.CloseJob, s.closePayment)
	}
	if watcher, ok := parts.Payments.Provider().(payment.Watcher); ok {
		parts.Jobs.Handle(payment.WatchJob, func(ctx context.Context, id int64) error { return s.watchPayment(ctx, watcher, id) })
	}
	if shipper, ok := parts.Payments.Provider().(payment.Shipper); ok {
		parts.Jobs.Handle(payment.ShipJob, func(ctx context.Context, id int64) error { return s.reportShipping(ctx, shipper, id) })
	}
	return s
}

// visible hides from a diner every order but their own.
func visible(ctx context.Context, o *order.Order, err error) (*order.Order, error) {
	if by := actor.From(ctx); err == nil && by.Kind == actor.Diner && o.DinerID != by.ID {
		return nil, order.ErrNotFound
	}
	return o, err
}

func (s *Service) get(ctx context.Context, id int64) (*order.Order, error) {
	o, err := s.parts.Orders.Get(ctx, id)
	return visible(ctx, o, err)
}

// withOrder runs work in a transaction, on a locked order that the caller may see.
func (s *Service) withOrder(ctx context.Context, id int64, work func(context.Context, *db.Tx, *order.Order) error) error {
	return s.parts.DB.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		o, err := s.parts.Orders.Lock(ctx, tx, id)
		if o, err = visible(ctx, o, err); err != nil {
			return err
		}
		return work(ctx, tx, o)
	})
}

// asSystem marks what follows as done by no person.
func asSystem(ctx context.Context) context.Context { return actor.With(ctx, &actor.Actor{}) }
