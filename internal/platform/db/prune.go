package db

import (
	"context"
	"slices"
)

const pruneStep = 500

// Prune deletes the rows that meet condition, a few in each transaction, so that no writer waits
// long for it. It finds them without locks, in the order of key, a column that tells them apart.
func (t *Table[T]) Prune(ctx context.Context, d *DB, key, condition string, args ...any) error {
	where := " FROM " + t.name + " WHERE (" + condition + ")"
	for from, fromArgs := "", args; ; {
		var keys []string
		if err := d.Select(ctx, &keys, "SELECT "+key+where+from+" ORDER BY "+key+" LIMIT ?", slices.Concat(fromArgs, []any{pruneStep})...); err != nil || len(keys) == 0 {
			return err
		}
		if _, err := d.Exec(ctx, "DELETE"+where+" AND "+key+" IN (?)", slices.Concat(args, []any{keys})...); err != nil || len(keys) < pruneStep {
			return err
		}
		from, fromArgs = " AND "+key+" > ?", slices.Concat(args, []any{keys[len(keys)-1]})
	}
}
