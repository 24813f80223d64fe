package payment

import (
	"context"
	"fmt"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/jobs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/serial"
	"kaifan/internal/platform/trail"
)

const refundJob = "payment.refund"

// Refund gives back part or all of a payment. Cash is only recorded; anything else is sent to the
// provider by a job, until it is confirmed.
func (s *Service) Refund(ctx context.Context, tx *db.Tx, p Payment, amount money.Fen, reason string) error {
	var owed money.Fen
	if err := tx.Get(ctx, &owed, "SELECT COALESCE(SUM(amount), 0) FROM refunds WHERE order_id = ? AND payment_id = ?", p.OrderID, p.ID); err != nil {
		return err
	}
	if p.State != Done || owed+amount > p.Amount {
		return fmt.Errorf("refunding %s would exceed what payment %s took", amount, p.Number)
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

// RetryRefund sends a failed refund again under the same number, so it is paid at most once.
func (s *Service) RetryRefund(ctx context.Context, id int64) error {
	return s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return refunds.Change(ctx, tx, id, func(r *Refund) error {
			if r.State != Failed {
				return ErrNotFailed
			}
			r.State, r.Failure = Pending, ""
			if err := trail.Record(ctx, tx, "refund.retry", r.Number, r.Amount.String()); err != nil {
				return err
			}
			return s.jobs.Add(ctx, tx, refundJob, r.ID, 0)
		})
	})
}

func (s *Service) sendRefund(ctx context.Context, id int64) error {
	r, err := refunds.Get(ctx, s.db, id)
	if err != nil || r.State != Pending {
		return err
	}
	p, err := payments.Get(ctx, s.db, r.PaymentID)
	if err != nil {
		return err
	}
	progress, err := s.provider.Refund(ctx, p, r)
	if err != nil {
		return err
	}
	if progress.State == Pending {
		return jobs.Later(time.Minute)
	}
	var done clock.Instant
	if progress.State == Done {
		done = s.db.Now()
	}
	_, err = s.db.Exec(ctx, "UPDATE refunds SET state = ?, failure = ?, done_time = ? WHERE id = ? AND state = ?",
		progress.State, fmt.Sprintf("%.250s", progress.Failure), done, id, Pending)
	return err
}
