// Package db opens SQLite or MySQL and holds the few places where they differ, so that every query
// is written once.
package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/jmoiron/sqlx"

	"kaifan/internal/platform/breaker"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
)

// patience bounds a query or transaction whose caller set no deadline.
const patience = 15 * time.Second

// ErrUnavailable means that the database could not be reached or could not write.
var ErrUnavailable = errs.New(errs.Unavailable, "server.unavailable", "服务暂时不可用，请稍后再试", "The service is briefly unavailable. Try again.").After(time.Second)

// errCannotWrite is ErrUnavailable in the words that let an owner mend it.
var errCannotWrite = errs.New(errs.Unavailable, ErrUnavailable.Code, "服务器暂时无法保存数据，磁盘可能已满", "The server cannot save anything now. Its disk may be full.").After(5 * time.Second)

// Querier reads: from a DB what is committed, from a Tx also its own writes. A slice argument
// fills an IN (?) list and must not be empty.
type Querier interface {
	// Get scans one row, or returns sql.ErrNoRows.
	Get(ctx context.Context, row any, query string, args ...any) error
	// Select scans all rows into a slice.
	Select(ctx context.Context, rows any, query string, args ...any) error
}

// DB is a shop's database.
type DB struct {
	reader
	readPool, writePool *sqlx.DB
	// schemaPool is whichever of the two can migrate and restore.
	schemaPool *sqlx.DB
	dialect    *dialect
	breaker    *breaker.Breaker[link] // nil for SQLite
	clock      clock.Clock
	counters   sync.Map // name → *Counter
	onRaise    func()
}

func newDB(readPool, writePool *sqlx.DB, d *dialect, c clock.Clock) *DB {
	return &DB{reader: reader{readPool, d}, readPool: readPool, writePool: writePool, schemaPool: writePool, dialect: d, clock: c, onRaise: func() {}}
}

// Now reads the clock that transactions use.
func (d *DB) Now() clock.Instant { return clock.Now(d.clock) }

// Close closes every connection.
func (d *DB) Close() error {
	err := errors.Join(d.readPool.Close(), d.writePool.Close())
	if d.breaker != nil {
		err = errors.Join(err, d.breaker.Disconnect())
	}
	return err
}

type reader struct {
	source  sqlx.QueryerContext
	dialect *dialect
}

func (r reader) Get(ctx context.Context, row any, query string, args ...any) error {
	return r.run(ctx, query, args, func(ctx context.Context, query string, args []any) error {
		return sqlx.GetContext(ctx, r.source, row, query, args...)
	})
}

func (r reader) Select(ctx context.Context, rows any, query string, args ...any) error {
	return r.run(ctx, query, args, func(ctx context.Context, query string, args []any) error {
		if target, ok := rows.(rowScanner); ok {
			return r.scan(ctx, query, args, target)
		}
		return sqlx.SelectContext(ctx, r.source, rows, query, args...)
	})
}

// scan gives each target the rows of one of the queries in text.
func (r reader) scan(ctx context.Context, text string, args []any, targets ...rowScanner) error {
	found, err := r.source.QueryContext(ctx, text, args...)
	if err != nil {
		return err
	}
	defer found.Close()
	for i, target := range targets {
		if i > 0 && !found.NextResultSet() {
			return cmp.Or(found.Err(), io.ErrUnexpectedEOF)
		}
		if err := target.scan(found); err != nil {
			return err
		}
	}
	return found.Close() // It hears how any writes after the last query went.
}

// run is the one way to the database: it expands lists, bounds the wait and explains failures.
func (r reader) run(ctx context.Context, query string, args []any, send func(context.Context, string, []any) error) (err error) {
	expanded := query
	if strings.Contains(query, "IN (?)") {
		if expanded, args, err = sqlx.In(query, args...); err != nil {
			return fmt.Errorf("%s: %w", outline(query), err)
		}
	}
	if observe, ok := ctx.Value(observerKey{}).(func(string)); ok {
		observe(query)
	}
	ctx, cancel := bounded(ctx)
	defer cancel()
	if err = send(ctx, expanded, args); err == nil || errors.Is(err, sql.ErrNoRows) {
		return err
	}
	return r.dialect.explain(fmt.Errorf("%s: %w", outline(query), err))
}

// outline quotes the start of each statement in text, as the server does not say which one failed.
func outline(text string) string {
	statements := strings.Split(text, separator)
	for i, statement := range statements {
		statements[i] = fmt.Sprintf("%.80s", statement)
	}
	return strings.Join(statements, separator)
}

func bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, ok := ctx.Deadline(); ok {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, patience)
}

type observerKey struct{}

// Observe returns a context in which the text of each round trip is shown to observe just before it is sent.
func Observe(ctx context.Context, observe func(query string)) context.Context {
	return context.WithValue(ctx, observerKey{}, observe)
}
