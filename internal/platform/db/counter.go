package db

import (
	"context"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/singleflight"
)

// Counter is a named number in SQL that only rises: the version of some data.
type Counter struct {
	name string
	seen atomic.Int64
}

type counterRow struct {
	Name  string `db:"name"`
	Value int64  `db:"value"`
}

var counters = NewTable[counterRow]("counters", nil)

// Counter returns this node's one handle on a counter, which starts at zero.
func (d *DB) Counter(name string) *Counter {
	handle, _ := d.counters.LoadOrStore(name, &Counter{name: name})
	return handle.(*Counter)
}

// Seen is the highest value that this node knows to be committed. It costs no query.
func (c *Counter) Seen() int64 { return c.seen.Load() }

func (c *Counter) see(value int64) {
	for seen := c.Seen(); seen < value && !c.seen.CompareAndSwap(seen, value); {
		seen = c.Seen()
	}
}

// Raise adds one and returns the new value. The counter stays locked until tx ends, so
// transactions that raise it first run one at a time.
func (c *Counter) Raise(ctx context.Context, tx *Tx) (int64, error) {
	value, err := tx.Reserve(ctx, c.name, 1)
	tx.raised = true
	tx.AfterCommit(func() { c.see(value) })
	return value, err
}

// Reserve takes the next count numbers of a named sequence and returns the first of them.
// The sequence stays locked until the transaction ends.
func (t *Tx) Reserve(ctx context.Context, sequence string, count int) (first int64, err error) {
	return counters.Number(ctx, t, counterRow{sequence, int64(count)}, "value", count, "name")
}

// InVersion runs work in a transaction that first raises version.
func (d *DB) InVersion(ctx context.Context, version *Counter, work func(ctx context.Context, tx *Tx) error) error {
	return d.InTx(ctx, func(ctx context.Context, tx *Tx) error {
		if _, err := version.Raise(ctx, tx); err != nil {
			return err
		}
		return work(ctx, tx)
	})
}

// Sync reads every counter, so that this node sees what other nodes have raised.
// q is the DB, or a transaction that has raised none.
func (d *DB) Sync(ctx context.Context, q Querier) error {
	rows, err := counters.All(ctx, q, "TRUE")
	for _, row := range rows {
		d.Counter(row.Name).see(row.Value)
	}
	return err
}

// OnRaise sets what to do after this node has raised a counter. Call it before serving.
func (d *DB) OnRaise(tellOthers func()) { d.onRaise = tellOthers }

// Memo keeps in memory a value that is read from SQL and changes only when its counter rises.
// Callers share the value and must not change it.
type Memo[T any] struct {
	version *Counter
	load    func(context.Context, Querier) (T, error)
	latest  atomic.Pointer[versioned[T]]
	flights singleflight.Group
}

type versioned[T any] struct {
	version int64
	value   T
}

// NewMemo returns a memo that loads on first use.
func NewMemo[T any](version *Counter, load func(context.Context, Querier) (T, error)) *Memo[T] {
	return &Memo[T]{version: version, load: load}
}

// Get returns the value, at least as new as the version that this node has seen.
// Concurrent callers outside transactions share one load.
func (m *Memo[T]) Get(ctx context.Context, q Querier) (T, error) {
	version, latest := m.version.Seen(), m.latest.Load()
	if latest != nil && latest.version >= version {
		return latest.value, nil
	}
	// A transaction loads for itself: it may hold the connection that a shared load is waiting for.
	if _, ok := q.(*Tx); ok {
		return m.refresh(ctx, q, version)
	}
	shared, err, _ := m.flights.Do(strconv.FormatInt(version, 10), func() (any, error) {
		return m.refresh(context.WithoutCancel(ctx), q, version)
	})
	return shared.(T), err
}

func (m *Memo[T]) refresh(ctx context.Context, q Querier, version int64) (T, error) {
	latest := m.latest.Load()
	if latest != nil && latest.version >= version {
		return latest.value, nil
	}
	value, err := m.load(ctx, q)
	// What a transaction that raised a counter reads may yet be rolled back.
	if tx, ok := q.(*Tx); err == nil && (!ok || !tx.raised) {
		m.latest.CompareAndSwap(latest, &versioned[T]{version, value})
	}
	return value, err
}

// Last returns what Get last loaded, without a query. Get must have succeeded once.
func (m *Memo[T]) Last() T { return m.latest.Load().value }
