package payment

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/serial"
	"kaifan/internal/platform/trail"
)

const refundJob = "payment.refund"

// Refund gives back part or all of a payment. Cash is only recorded; anything else is sent to the
// provider by a job, until it is confirmed.
func (s *Service) Refund(ctx context.Context, tx *db.Tx, p Payment, amount money.Fen, reason string) error {
	earlier, err := refunds.All(ctx, tx, "order_id = ? AND payment_id = ?", p.OrderID, p.ID)
	if err != nil {
		return err
	}
	left := p.Amount - amount
	for _, r := range earlier {
		left -= r.Amount
	}
	if p.State != Done || left < 0 {
		return fmt.Errorf("refunding %s would exceed what payment %s took", amount, p.Number)
	}
	if err := s.keepLastRefund(p, len(earlier), left > 0); err != nil {
		return err
	}
	by := actor.From(ctx)
	r := Refund{Number: serial.New(tx.Now()), OrderID: p.OrderID, PaymentID: p.ID, State: Pending, Amount: amount, Reason: reason, CreateTime: tx.Now()}
	if by.Kind == actor.Staff {
		r.EmployeeID, r.EmployeeName = by.ID, by.Name
	}
	if p.Method == Cash {
		r.State, r.DoneTime = Done, tx.Now()
	}
	if err := refunds.Insert(ctx, tx, &r); err != nil || r.State == Done {
		return err
	}
	return s.jobs.Add(ctx, tx, refundJob, r.ID, 0)
}

// keepLastRefund saves the last refund that a provider allows for all that is left, so that a
// cancellation can always be refunded.
func (s *Service) keepLastRefund(p Payment, made int, leavesSome bool) error {
	if rationer, ok := s.provider.(Rationer); ok && p.Method != Cash && leavesSome {
		if _, most := rationer.RefundLimits(); made+1 >= most {
			return ErrTooManyRefunds.With(most)
		}
	}
	return nil
}

// RetryRefund sends a failed refund again. It keeps its number, so that it is paid at most once,
// unless the provider has said that it will never pay under that number.
func (s *Service) RetryRefund(ctx context.Context, id int64) error {
	return s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return refunds.Change(ctx, tx, id, func(r *Refund) error {
			if r.State != Failed {
				return ErrNotFailed
			}
			if r.Void {
				r.Number, r.Void, r.AcceptTime = nextNumber(r.Number), false, 0
			}
			r.State, r.Failure = Pending, ""
			if err := trail.Record(ctx, tx, "refund.retry", r.Number, r.Amount.String()); err != nil {
				return err
			}
			return s.jobs.Add(ctx, tx, refundJob, r.ID, 0)
		})
	})
}

// renewal parts a refund's first number from the count of its later ones, as in 123R2. The count is
// not random, so that a restored database takes the same number again and cannot refund twice.
const renewal = "R"

func nextNumber(number string) string {
	first, suffix, _ := strings.Cut(number, renewal)
	count, _ := strconv.Atoi(suffix) // A first number has no suffix, which counts as 0.
	return first + renewal + strconv.Itoa(count+1)
}

// RefundByNumber returns the refund that has, or once had, a number.
func (s *Service) RefundByNumber(ctx context.Context, q db.Querier, number string) (Refund, error) {
	first, _, _ := strings.Cut(number, renewal)
	return refunds.One(ctx, q, "number = ? OR number BETWEEN ? AND ?", first, first+renewal+"1", first+renewal+"999")
}

// Unfinished lists the refunds that are still owed, the failed ones first.
func (s *Service) Unfinished(ctx context.Context, request page.Request) (page.Of[Refund], error) {
	var filter db.Filter
	filter.When(true, "state IN (?, ?)", Failed, Pending)
	return refunds.Page(ctx, s.db, filter, "state, id", request)
}
