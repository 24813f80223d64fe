package cache

import (
	"context"
	"sync"
	"time"
)

// Brief remembers one fast-changing value on this node for a second, loading it once however many ask.
type Brief[T any] struct {
	load func(context.Context) (T, error)

	mu      sync.Mutex
	value   T
	err     error
	version int64
	loaded  time.Time
}

// NewBrief returns a Brief that loads on first use.
func NewBrief[T any](load func(context.Context) (T, error)) *Brief[T] { return &Brief[T]{load: load} }

// Get returns the value. A higher version than the last load's makes it load again at once.
// A failure is remembered too, so that callers do not queue behind one another's timeouts.
func (b *Brief[T]) Get(ctx context.Context, version int64) (T, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if version > b.version || time.Since(b.loaded) >= time.Second {
		b.value, b.err = b.load(context.WithoutCancel(ctx))
		b.version, b.loaded = version, time.Now()
	}
	return b.value, b.err
}
