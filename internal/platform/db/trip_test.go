package db_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/db"
)

type memo struct {
	ID   int64  `db:"id"`
	Text string `db:"text"`
}

var memos = db.NewTable[memo]("memos", nil)

type work func(context.Context, *db.Tx) error

// inBatch runs each work as a request of one batch.
func inBatch(ctx context.Context, d *db.DB, batch ...work) []db.Result[struct{}] {
	return db.NewBatcher(d, func(ctx context.Context, tx *db.Tx, batch []work) ([]db.Result[struct{}], error) {
		for _, run := range batch {
			if err := run(ctx, tx); err != nil {
				return nil, err
			}
		}
		return make([]db.Result[struct{}], len(batch)), nil
	}).Write(ctx, batch)
}

func posting(rows ...memo) work {
	return func(ctx context.Context, tx *db.Tx) error { return memos.InsertAll(ctx, tx, rows) }
}

func reading(ctx context.Context, tx *db.Tx, into *[]memo, condition string, args ...any) func() error {
	return func() (err error) {
		*into, err = memos.All(ctx, tx, condition, args...)
		return err
	}
}

func TestTheStatementsOfABatchShareRoundTripsOnMySQL(t *testing.T) {
	d, other := newMySQLNotes(t)
	_, err := other.ExecContext(t.Context(), "CREATE TABLE memos (id BIGINT PRIMARY KEY, text VARCHAR(50) NOT NULL) CHARSET utf8mb4")
	require.NoError(t, err)
	first := memo{1, `少放辣\'; DELETE FROM memos; -- ?`}
	run := func(name string, test func(t *testing.T, stored func() []memo)) {
		t.Run(name, func(t *testing.T) {
			_, err := d.Exec(t.Context(), "DELETE FROM memos")
			require.NoError(t, errors.Join(err, inBatch(t.Context(), d, posting(first))[0].Err))
			test(t, func() []memo {
				all, err := memos.All(t.Context(), d, "TRUE ORDER BY id")
				require.NoError(t, err)
				return all
			})
		})
	}

	run("each step gets its own rows, and text stays text", func(t *testing.T, stored func() []memo) {
		var one, none, both []memo
		trips, second := 0, memo{2, "b"}
		err := inBatch(db.Observe(t.Context(), func(string) { trips++ }), d, posting(second), func(ctx context.Context, tx *db.Tx) error {
			return tx.Together(
				reading(ctx, tx, &one, "text = ?", first.Text),
				reading(ctx, tx, &none, "id = ?", 3),
				reading(ctx, tx, &both, "id IN (?) ORDER BY id", []int64{1, 2}),
			)
		})[0].Err
		require.NoError(t, err)
		assert.Equal(t, [][]memo{{first}, nil, {first, second}, {first, second}}, [][]memo{one, none, both, stored()})
		assert.Equal(t, 1, trips)
	})

	run("a step that cannot share a trip keeps its place", func(t *testing.T, stored func() []memo) {
		var before, after []memo
		var changed int64
		var count int
		var ids []int64
		err := inBatch(t.Context(), d, func(ctx context.Context, tx *db.Tx) error {
			return tx.Together(
				reading(ctx, tx, &before, "TRUE"),
				func() (err error) { changed, err = tx.Exec(ctx, "UPDATE memos SET text = ?", "a"); return err },
				reading(ctx, tx, &after, "TRUE"),
				func() error { return posting(memo{2, "b"})(ctx, tx) },
				func() error { return tx.Get(ctx, &count, "SELECT COUNT(*) FROM memos") },
				func() error { return posting(memo{3, "c"})(ctx, tx) },
				func() error { return tx.Select(ctx, &ids, "SELECT id FROM memos ORDER BY id") },
			)
		})[0].Err
		require.NoError(t, err)
		assert.Equal(t, []any{[]memo{first}, int64(1), []memo{{1, "a"}}, 2, []int64{1, 2, 3}}, []any{before, changed, after, count, ids})
		assert.Len(t, stored(), 3)
	})

	run("a read sees what was committed while the one before it awaited a lock", func(t *testing.T, _ func() []memo) {
		holder, err := other.BeginTx(t.Context(), nil)
		require.NoError(t, err)
		for _, statement := range []string{"UPDATE memos SET text = 'a'", "INSERT INTO memos VALUES (2, 'b')"} {
			_, err = holder.ExecContext(t.Context(), statement)
			require.NoError(t, err)
		}
		var locked, later []memo
		done := make(chan error)
		go func() {
			done <- inBatch(t.Context(), d, func(ctx context.Context, tx *db.Tx) error {
				return tx.Together(reading(ctx, tx, &locked, "id = 1"+tx.ForUpdate()), reading(ctx, tx, &later, "id = 2"))
			})[0].Err
		}()
		assert.Eventually(t, func() bool { return serverStatus(t, other, "Innodb_row_lock_current_waits") > 0 }, 15*time.Second, 10*time.Millisecond)
		require.NoError(t, errors.Join(holder.Commit(), <-done))
		assert.Equal(t, [][]memo{{{1, "a"}}, {{2, "b"}}}, [][]memo{locked, later})
	})

	run("a late failure saves nothing of its request, even if ignored, and harms no other", func(t *testing.T, stored func() []memo) {
		var rows []memo
		ignoring := func(id int64, steps func(ctx context.Context, tx *db.Tx) []func() error) work {
			return func(ctx context.Context, tx *db.Tx) error {
				_ = posting(memo{id, "half"})(ctx, tx)
				_ = tx.Together(steps(ctx, tx)...)
				return nil
			}
		}
		results := inBatch(t.Context(), d,
			posting(memo{2, "b"}),
			ignoring(10, func(ctx context.Context, tx *db.Tx) []func() error {
				return []func() error{func() error { return posting(first)(ctx, tx) }}
			}),
			ignoring(11, func(ctx context.Context, tx *db.Tx) []func() error {
				return []func() error{reading(ctx, tx, &rows, "TRUE"), func() error { return posting(first)(ctx, tx) }}
			}),
			ignoring(12, func(ctx context.Context, tx *db.Tx) []func() error {
				return []func() error{reading(ctx, tx, &rows, "TRUE"), reading(ctx, tx, &rows, "absent = 1")}
			}),
			posting(memo{3, "c"}),
		)
		require.NoError(t, errors.Join(results[0].Err, results[4].Err))
		require.ErrorIs(t, results[1].Err, db.ErrDuplicate)
		require.ErrorIs(t, results[2].Err, db.ErrDuplicate)
		require.ErrorContains(t, results[3].Err, "FROM memos WHERE absent = 1: Error 1054")
		assert.Equal(t, []memo{first, {2, "b"}, {3, "c"}}, stored())
	})

	run("a trip is no larger than the largest statement", func(t *testing.T, stored func() []memo) {
		many, trips := make([]memo, 40_000), 0
		for i := range many {
			many[i].ID = int64(i + 2)
		}
		require.NoError(t, inBatch(db.Observe(t.Context(), func(string) { trips++ }), d, posting(many...))[0].Err)
		assert.Equal(t, 3, trips)
		assert.Len(t, stored(), len(many)+1)
	})

	run("outside a transaction a text holds one statement", func(t *testing.T, stored func() []memo) {
		_, err := memos.All(t.Context(), d, "TRUE; DELETE FROM memos")
		require.ErrorContains(t, err, "SQL syntax")
		assert.Len(t, stored(), 1)
	})
}
