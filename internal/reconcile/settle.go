package reconcile

import (
	"context"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/trail"
)

// Settlement says how a day's differences were dealt with outside the books.
type Settlement struct {
	Day  clock.Day `path:"day" json:"-" example:"2027-01-31"`
	Note string    `json:"note" validate:"required,max=200" example:"已在商户平台退款"`
}

// Settle has the audit pass a day's differences. They stay on show, and a new one undoes it.
func (s *Service) Settle(ctx context.Context, in Settlement) error {
	return s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return bills.Change(ctx, tx, idOf(in.Day), func(bill *Bill) error {
			if len(bill.Differences) == 0 {
				return ErrNothingToSettle
			}
			bill.Settlement = in.Note
			return trail.Record(ctx, tx, "bill.settle", string(in.Day), in.Note)
		})
	})
}
