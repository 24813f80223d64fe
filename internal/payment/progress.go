package payment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/jobs"
)

// LastRestoredRefund names the counter that holds the id of the last refund to have come from a
// backup. The provider may know more about such a refund than the books do.
const LastRestoredRefund = "refunds.restored"

// sendRefund asks the provider for a refund, and then after it, until it is done or has failed.
func (s *Service) sendRefund(ctx context.Context, id int64) error {
	r, err := refunds.Get(ctx, s.db, id)
	if err != nil || r.State != Pending {
		return err
	}
	p, err := payments.Get(ctx, s.db, r.PaymentID)
	if err != nil {
		return err
	}
	rationer, rationed := s.provider.(Rationer)
	if rationed = rationed && r.AcceptTime == 0; rationed {
		if err := s.takeTurn(ctx, rationer, p); err != nil {
			return err
		}
	}
	r.Restored = r.ID <= s.db.Counter(LastRestoredRefund).Seen()
	progress, failure := s.provider.Refund(ctx, p, r)
	if failure != nil {
		progress = RefundProgress{State: Pending, Failure: failure.Error()}
	}
	err = s.db.InTx(context.WithoutCancel(ctx), func(ctx context.Context, tx *db.Tx) error {
		if rationed { // The request may have arrived at any time until now.
			if _, err := tx.Exec(ctx, "UPDATE payments SET refund_time = ? WHERE id = ?", tx.Now(), p.ID); err != nil {
				return err
			}
		}
		return advance(ctx, tx, id, r.Number, progress)
	})
	if err = errors.Join(failure, err); err == nil && progress.State == Pending {
		return s.askAgain(r.CreateTime, time.Minute, time.Hour)
	}
	return err
}

// takeTurn lets one refund of a payment be sent in each spacing, whichever node sends it.
func (s *Service) takeTurn(ctx context.Context, rationer Rationer, p Payment) error {
	spacing, _ := rationer.RefundLimits()
	now := s.db.Now()
	if wait := spacing - now.Sub(p.RefundTime); wait > 0 {
		return jobs.Later(wait)
	}
	taken, err := s.db.Exec(ctx, "UPDATE payments SET refund_time = ? WHERE id = ? AND refund_time = ?", now, p.ID, p.RefundTime)
	if err == nil && taken == 0 {
		return jobs.Later(spacing)
	}
	return err
}

// NoteRefund records a provider's notice. One that is repeated, late, or about a number that the
// refund no longer has changes nothing.
func (s *Service) NoteRefund(ctx context.Context, notice RefundNotice) error {
	return s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		r, err := s.RefundByNumber(ctx, tx, notice.Number)
		if err != nil {
			return err
		}
		if r.Amount != notice.Amount {
			return ErrWrongAmount
		}
		return advance(ctx, tx, r.ID, notice.Number, notice.RefundProgress)
	})
}

// advance records progress under one number. Done and void are final for that number, and only a
// retry makes a failed refund pending.
func advance(ctx context.Context, tx *db.Tx, id int64, number string, progress RefundProgress) error {
	return refunds.Change(ctx, tx, id, func(r *Refund) error {
		if r.Number != number || r.State == Done || r.Void || r.State == Failed && progress.State == Pending {
			return nil
		}
		r.State, r.Failure, r.Void = progress.State, fmt.Sprintf("%.250s", progress.Failure), progress.Void
		r.AcceptTime = cmp.Or(r.AcceptTime, progress.AcceptTime)
		if r.State == Done {
			r.DoneTime = tx.Now()
		}
		return nil
	})
}

// CountFailedRefunds counts the refunds that nothing will send again unless the owner asks.
func (s *Service) CountFailedRefunds(ctx context.Context) (count int, err error) {
	err = s.db.Get(ctx, &count, "SELECT COUNT(*) FROM refunds WHERE state = ?", Failed)
	return count, err
}
