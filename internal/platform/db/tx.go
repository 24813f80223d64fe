package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jmoiron/sqlx"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
)

const txAttempts = 4

// ErrUnknownOutcome marks a commit that was sent and not confirmed: it may have happened.
var ErrUnknownOutcome = errors.New("the outcome of the commit is unknown")

// Tx is an open transaction. A function that takes one is a step and never commits.
type Tx struct {
	reader
	tx          *sqlx.Tx
	now         clock.Instant
	raised      bool
	afterCommit []func()
	// lost is the failure with which the database may have rolled back by itself. A statement sent
	// after that would be committed alone.
	lost error

	// sharesTrips is set in a batch on MySQL. Statements then gather in next.
	sharesTrips bool
	next        trip
	// startOthers runs the steps of Together that have not begun.
	startOthers func()
}

type txKey struct{}

// InTx runs work in one transaction. After a lock conflict it runs work again from the start, so
// work makes no network calls and has no effect outside tx other than through AfterCommit.
func (d *DB) InTx(ctx context.Context, work func(ctx context.Context, tx *Tx) error) error {
	if ctx.Value(txKey{}) != nil {
		return errors.New("transactions do not nest")
	}
	ctx, cancel := bounded(context.WithValue(ctx, txKey{}, true))
	defer cancel()
	var err error
	for range txAttempts {
		if err = d.attempt(ctx, work); !errors.Is(err, errContended) {
			return err
		}
	}
	return ErrUnavailable.Wrap(err)
}

func (d *DB) attempt(ctx context.Context, work func(context.Context, *Tx) error) error {
	begun, err := d.writePool.BeginTxx(ctx, nil)
	if err != nil {
		return d.dialect.explain(err)
	}
	defer begun.Rollback() //nolint:errcheck // A connection that cannot roll back is discarded, which rolls back.
	tx := &Tx{reader: reader{begun, d.dialect}, tx: begun, now: d.Now()}
	if err := work(ctx, tx); err != nil || tx.lost != nil {
		return cmp.Or(tx.lost, err)
	}
	// COMMIT travels alone, so that only its own failure leaves the outcome unknown.
	if err := tx.flush(ctx); err != nil {
		return err
	}
	if err := begun.Commit(); err != nil {
		unavailable, explained := errors.AsType[*errs.Error](d.dialect.classify(err))
		if !explained {
			unavailable = ErrUnavailable
		}
		return unavailable.Wrap(errors.Join(ErrUnknownOutcome, err))
	}
	for _, follow := range tx.afterCommit {
		follow()
	}
	if tx.raised {
		d.onRaise()
	}
	return nil
}

// Now is the one time of this transaction.
func (t *Tx) Now() clock.Instant { return t.now }

// AfterCommit runs follow once the transaction has committed. It is for what may be lost.
func (t *Tx) AfterCommit(follow func()) { t.afterCommit = append(t.afterCommit, follow) }

// ForUpdate ends a SELECT that locks its rows until the transaction ends.
func (t *Tx) ForUpdate() string { return t.dialect.forUpdate }

// Get is Querier's.
func (t *Tx) Get(ctx context.Context, row any, query string, args ...any) error {
	if err := t.flush(ctx); err != nil {
		return err
	}
	return t.note(t.reader.Get(ctx, row, query, args...))
}

// Select is Querier's.
func (t *Tx) Select(ctx context.Context, rows any, query string, args ...any) error {
	if target, ok := rows.(rowScanner); ok && t.sharesTrips {
		return t.readInTrip(ctx, target, query, args)
	}
	if err := t.flush(ctx); err != nil {
		return err
	}
	return t.note(t.reader.Select(ctx, rows, query, args...))
}

func (t *Tx) note(err error) error {
	if t.lost == nil && (errors.Is(err, ErrUnavailable) || errors.Is(err, errContended)) {
		t.lost = err
	}
	return err
}

func (t *Tx) exec(ctx context.Context, query string, args []any) (result sql.Result, err error) {
	if t.lost != nil {
		return nil, t.lost
	}
	if t.sharesTrips {
		return t.execInTrip(ctx, query, args)
	}
	err = t.run(ctx, query, args, func(ctx context.Context, query string, args []any) error {
		result, err = t.tx.ExecContext(ctx, query, args...)
		return err
	})
	return result, t.note(err)
}

// Exec runs a statement and returns how many rows it matched.
func (t *Tx) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	result, err := t.exec(ctx, query, args)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// ExecOne runs a conditional statement that must match exactly one row.
func (t *Tx) ExecOne(ctx context.Context, query string, args ...any) error {
	matched, err := t.Exec(ctx, query, args...)
	if err == nil && matched != 1 {
		return fmt.Errorf("%.80s: matched %d rows", query, matched)
	}
	return err
}

// Exec runs one statement in a transaction of its own and returns how many rows it matched.
func (d *DB) Exec(ctx context.Context, query string, args ...any) (matched int64, err error) {
	err = d.InTx(ctx, func(ctx context.Context, tx *Tx) error {
		matched, err = tx.Exec(ctx, query, args...)
		return err
	})
	return matched, err
}
