package payment

import (
	"cmp"
	"context"
	"errors"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/jobs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/serial"
)

// Jobs whose handlers belong to whoever can take a receipt and read an order.
const (
	// CloseJob closes the payment with the job's id.
	CloseJob = "payment.close"
	// WatchJob asks after the payment with the job's id for as long as it is open.
	WatchJob = "payment.watch"
	// ShipJob reports that the order with the job's id has left.
	ShipJob = "payment.ship"
)

// callbackTime is how long a callback is given before we ask.
const callbackTime = 5 * time.Second

// Service keeps the books.
type Service struct {
	db       *db.DB
	jobs     *jobs.Queue
	provider Provider
}

// New returns the service. Without a provider there is only cash.
func New(d *db.DB, queue *jobs.Queue, provider Provider) *Service {
	s := &Service{db: d, jobs: queue, provider: provider}
	if provider != nil {
		queue.Handle(refundJob, s.sendRefund)
	}
	return s
}

// Provider returns the way to pay online, or nil.
func (s *Service) Provider() Provider { return s.provider }

// ByNumber returns one payment.
func (s *Service) ByNumber(ctx context.Context, q db.Querier, number string) (Payment, error) {
	return payments.One(ctx, q, "number = ?", number)
}

// Books returns an order's payments and refunds, oldest first.
func (s *Service) Books(ctx context.Context, orderID int64) ([]Payment, []Refund, error) {
	taken, err := payments.All(ctx, s.db, "order_id = ? ORDER BY id", orderID)
	if err != nil {
		return nil, nil, err
	}
	returned, err := refunds.All(ctx, s.db, "order_id = ? ORDER BY id", orderID)
	return taken, returned, err
}

// Settling returns the payment that paid an order.
func (s *Service) Settling(ctx context.Context, q db.Querier, orderID int64) (Payment, error) {
	return payments.One(ctx, q, "order_id = ? AND state = ? AND NOT surplus", orderID, Done)
}

// Intend returns the order's open online payment, making one if there is none.
func (s *Service) Intend(ctx context.Context, tx *db.Tx, orderID int64, amount money.Fen) (Payment, error) {
	p, err := payments.One(ctx, tx, "order_id = ? AND state = ?", orderID, Pending)
	if !errors.Is(err, ErrNotFound) {
		return p, err
	}
	p = Payment{Number: serial.New(tx.Now()), OrderID: orderID, Method: s.provider.Method(), State: Pending, Amount: amount, CreateTime: tx.Now()}
	err = payments.Insert(ctx, tx, &p)
	if _, watched := s.provider.(Watcher); watched && err == nil {
		err = s.jobs.Add(ctx, tx, WatchJob, p.ID, callbackTime)
	}
	return p, err
}

// Watch asks whether an open payment has been made, and returns its receipt if so. While it stays
// open the error is a jobs.Later.
func (s *Service) Watch(ctx context.Context, watcher Watcher, id int64) (*Receipt, error) {
	p, err := payments.Get(ctx, s.db, id)
	if err != nil || p.State != Pending {
		return nil, err
	}
	receipt, err := watcher.Ask(ctx, p)
	if receipt != nil {
		return receipt, nil
	}
	return nil, errors.Join(err, s.askAgain(p.CreateTime, callbackTime, time.Minute))
}

// askAgain waits longer the older the question is.
func (s *Service) askAgain(since clock.Instant, least, most time.Duration) jobs.Later {
	return jobs.Later(min(max(s.db.Now().Sub(since)/4, least), most))
}

// Confirm records a receipt for a payment that is not yet done, whether or not we had closed it.
func (s *Service) Confirm(ctx context.Context, tx *db.Tx, p *Payment, receipt Receipt, surplus bool) error {
	p.State, p.Reference, p.Surplus, p.PaidTime = Done, receipt.Reference, surplus, cmp.Or(receipt.Time, tx.Now())
	return tx.ExecOne(ctx, "UPDATE payments SET state = ?, reference = ?, surplus = ?, paid_time = ? WHERE id = ? AND state <> ?",
		p.State, p.Reference, p.Surplus, p.PaidTime, p.ID, Done)
}

// TakeCash records that the context's employee collected an order's amount.
func (s *Service) TakeCash(ctx context.Context, tx *db.Tx, orderID int64, amount money.Fen) error {
	by := actor.From(ctx)
	return payments.Insert(ctx, tx, &Payment{
		Number: serial.New(tx.Now()), OrderID: orderID, Method: Cash, State: Done, Amount: amount,
		EmployeeID: by.ID, EmployeeName: by.Name, CreateTime: tx.Now(), PaidTime: tx.Now(),
	})
}

// InsertSettled stores payments that were made elsewhere, such as those of a sample history.
func (s *Service) InsertSettled(ctx context.Context, tx *db.Tx, settled []Payment) error {
	return payments.InsertAll(ctx, tx, settled)
}

// QueueClose has the order's open payments closed at the provider.
func (s *Service) QueueClose(ctx context.Context, tx *db.Tx, orderID int64) error {
	open, err := payments.All(ctx, tx, "order_id = ? AND state = ?", orderID, Pending)
	for _, p := range open {
		if err := s.jobs.Add(ctx, tx, CloseJob, p.ID, 0); err != nil {
			return err
		}
	}
	return err
}

// Close closes a payment at the provider. If it turns out to have been paid, it returns the receipt.
func (s *Service) Close(ctx context.Context, id int64) (*Receipt, error) {
	p, err := payments.Get(ctx, s.db, id)
	if err != nil || p.State != Pending {
		return nil, err
	}
	receipt, err := s.provider.Close(ctx, p)
	if err != nil || receipt != nil {
		return receipt, err
	}
	_, err = s.db.Exec(ctx, "UPDATE payments SET state = ? WHERE id = ? AND state = ?", Closed, id, Pending)
	return nil, err
}
