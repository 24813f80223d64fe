package payment

import (
	"context"
	"errors"

	"kaifan/internal/platform/db"
)

// doubted is the counter that holds the id of the last refund to have come from a backup.
const doubted = "refunds.restored"

// DoubtRefunds marks every refund as one that the provider may know more about than the books do.
func DoubtRefunds(ctx context.Context, d *db.DB) error {
	return d.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		var last int64
		if err := errors.Join(d.Sync(ctx, tx), tx.Get(ctx, &last, "SELECT COALESCE(MAX(id), 0) FROM refunds")); err != nil {
			return err
		}
		if unmarked := last - d.Counter(doubted).Seen(); unmarked > 0 {
			_, err := tx.Reserve(ctx, doubted, int(unmarked))
			return err
		}
		return nil
	})
}
