// Package breaker stops a node from waiting for a server that is away. Only its own checks open it,
// so no caller's error, deadline or slow query can.
package breaker

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"kaifan/internal/platform/wake"
)

const (
	checkEvery = 250 * time.Millisecond
	// Patience is counted in naps. A node short of CPU oversleeps each of them, so it grows more
	// patient instead of blaming the server for its own delay.
	nap = 50 * time.Millisecond
)

var errSilent = errors.New("no answer in time")

// Server says how to reach one. A Link holds the connections of one period in which it is up.
type Server[Link any] struct {
	// Dial returns a link that has answered.
	Dial func(context.Context) (*Link, error)
	// Check asks for a sign of life, on a connection that never queues behind calls.
	Check func(context.Context, *Link) error
	// Close ends a link's connections, and so the calls that wait on them.
	Close func(*Link) error
	// Patience is how long a check may go unanswered.
	Patience time.Duration
}

// Breaker holds the link to a server while that is up. It is safe for concurrent use.
type Breaker[Link any] struct {
	server  Server[Link]
	link    atomic.Pointer[Link]
	suspect wake.Call
}

// New returns a breaker that is open until Connect or Watch reaches the server.
func New[Link any](server Server[Link]) *Breaker[Link] {
	return &Breaker[Link]{server: server, suspect: wake.New()}
}

// Link is nil while the server is away.
func (b *Breaker[Link]) Link() *Link { return b.link.Load() }

// Connect tries the server once. Call it before Watch, if at all.
func (b *Breaker[Link]) Connect(ctx context.Context) error {
	link, err := b.server.Dial(ctx)
	if err == nil {
		b.link.Store(link)
	}
	return err
}

// Disconnect opens the breaker and closes its link.
func (b *Breaker[Link]) Disconnect() error {
	if link := b.link.Swap(nil); link != nil {
		return b.server.Close(link)
	}
	return nil
}

// Suspect has the server checked at once.
func (b *Breaker[Link]) Suspect() { b.suspect.Send() }

// Watch checks the server until ctx ends. It tells changed why the server is away, and nil when it is back.
func (b *Breaker[Link]) Watch(ctx context.Context, changed func(cause error)) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.suspect:
		case <-time.After(checkEvery):
		}
		link := b.Link()
		if link == nil {
			if b.Connect(ctx) == nil {
				changed(nil)
			}
		} else if err := b.check(ctx, link); err != nil && ctx.Err() == nil {
			changed(err)
			_ = b.Disconnect() // Its connections are broken already.
		}
	}
}

// check allows a second try, because one dropped connection is not an outage.
func (b *Breaker[Link]) check(ctx context.Context, link *Link) error {
	return Patiently(ctx, b.server.Patience, func(ctx context.Context) error {
		if b.server.Check(ctx, link) == nil {
			return nil
		}
		return b.server.Check(ctx, link)
	})
}

// Patiently waits for fn, for patience or, on a node short of CPU, longer. After an error fn may
// still be running; closing its connection ends it.
func Patiently(ctx context.Context, patience time.Duration, fn func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- fn(ctx) }()
	for range patience / nap {
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(nap):
		}
	}
	return errSilent
}
