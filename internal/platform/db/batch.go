package db

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"kaifan/internal/platform/errs"
)

const (
	maxBatch = 512
	// A request is refused when this many are waiting, or when the first of them has waited this long.
	maxWaiting = 4096
	maxWait    = 5 * time.Second
)

// Result is what became of one request in a batch.
type Result[Out any] struct {
	Value Out
	Err   error
}

// WriteBatch handles requests in arrival order and returns a result for each. A refusal of one
// request goes in its result; a returned error rolls back them all. It must return any statement's
// error: on MySQL that may be an earlier write's, which was held back to share a round trip.
type WriteBatch[In, Out any] func(ctx context.Context, tx *Tx, requests []In) ([]Result[Out], error)

// Batcher lets concurrent requests share a transaction and its commit. A request never waits for
// company: a batch is whatever arrived while the one before it was being written.
type Batcher[In, Out any] struct {
	db    *DB
	write WriteBatch[In, Out]

	mu      sync.Mutex
	waiting []*call[In, Out]
	running bool
}

type call[In, Out any] struct {
	ctx     context.Context
	request In
	arrived time.Time
	done    chan Result[Out]
}

// NewBatcher returns a batcher that needs no closing.
func NewBatcher[In, Out any](d *DB, write WriteBatch[In, Out]) *Batcher[In, Out] {
	return &Batcher[In, Out]{db: d, write: write}
}

// Do queues a request and waits for its commit. The write goes on if the caller gives up.
// With ErrUnknownOutcome comes the value that the request has if the commit did happen.
func (b *Batcher[In, Out]) Do(ctx context.Context, request In) (Out, error) {
	c := &call[In, Out]{ctx, request, time.Now(), make(chan Result[Out], 1)}
	var none Out
	if !b.enqueue(c) {
		return none, errs.ErrBusy
	}
	select {
	case result := <-c.done:
		return result.Value, result.Err
	case <-ctx.Done():
		return none, ErrUnavailable.Wrap(ctx.Err())
	}
}

func (b *Batcher[In, Out]) enqueue(c *call[In, Out]) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.waiting) >= maxWaiting || len(b.waiting) > 0 && c.arrived.Sub(b.waiting[0].arrived) > maxWait {
		return false
	}
	b.waiting = append(b.waiting, c)
	if !b.running {
		b.running = true
		go b.drain()
	}
	return true
}

func (b *Batcher[In, Out]) drain() {
	for calls := b.take(); len(calls) > 0; calls = b.take() {
		requests := make([]In, len(calls))
		for i, c := range calls {
			requests[i] = c.request
		}
		for i, result := range b.Write(sharedContext(calls[0].ctx), requests) {
			calls[i].done <- result
		}
	}
}

// sharedContext keeps nothing of one caller, not even who they are, but the query observer.
func sharedContext(first context.Context) context.Context {
	return context.WithValue(context.Background(), observerKey{}, first.Value(observerKey{}))
}

func (b *Batcher[In, Out]) take() []*call[In, Out] {
	runtime.Gosched() // Requests that are ready to run join in; with none, this returns at once.
	b.mu.Lock()
	defer b.mu.Unlock()
	count := min(len(b.waiting), maxBatch)
	calls := b.waiting[:count:count]
	b.waiting, b.running = b.waiting[count:], count > 0
	if count == 0 {
		b.waiting = nil
	}
	return calls
}

// Write writes a batch that the caller has gathered. If it fails for a reason that may lie with
// one request, its halves are tried again, down to single requests, so that one cannot harm the others.
func (b *Batcher[In, Out]) Write(ctx context.Context, requests []In) []Result[Out] {
	results, err := b.writeOnce(ctx, requests)
	if err == nil || errors.Is(err, ErrUnavailable) {
		return results
	}
	if half := len(requests) / 2; half > 0 {
		return append(b.Write(ctx, requests[:half]), b.Write(ctx, requests[half:])...)
	}
	results, _ = b.writeOnce(ctx, requests) // It may have lost a race with another node. The result carries the error.
	return results
}

func (b *Batcher[In, Out]) writeOnce(ctx context.Context, requests []In) (results []Result[Out], err error) {
	err = b.db.InTx(ctx, func(ctx context.Context, tx *Tx) (err error) {
		defer func() { // No request's recovery covers this goroutine.
			if fault := recover(); fault != nil {
				err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
			}
		}()
		tx.sharesTrips = tx.dialect.joinsStatements
		results, err = b.write(ctx, tx, requests)
		return err
	})
	if err == nil {
		return results, nil
	}
	if !errors.Is(err, ErrUnknownOutcome) {
		results = make([]Result[Out], len(requests))
	}
	for i := range results {
		results[i].Err = err
	}
	return results, err
}
