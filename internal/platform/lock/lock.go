// Package lock keeps nodes from doing the same work at once: across nodes while Redis is up, and within
// one node while it is not. The work must therefore still be safe when two nodes do it.
package lock

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/go-redsync/redsync/v4/redis/goredis/v9"
	"github.com/redis/go-redis/v9"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/redisx"
)

// Locker is safe for concurrent use.
type Locker interface {
	// TryLock takes the named lock for at most ttl, without waiting. release is never nil and may be
	// called late or twice: it frees only the hold that it came with.
	TryLock(ctx context.Context, name string, ttl time.Duration) (release func(), ok bool)
}

// New returns a Locker. r may be nil.
func New(r *redisx.Client, c clock.Clock) Locker {
	m := &memory{clock: c, holds: map[string]*hold{}}
	if r == nil {
		return m
	}
	return &shared{redis: r, local: m}
}

func nothingHeld() {}

// memory is the Locker of one node.
type memory struct {
	clock clock.Clock
	mu    sync.Mutex
	holds map[string]*hold
}

type hold struct{ until time.Time }

func (m *memory) TryLock(ctx context.Context, name string, ttl time.Duration) (func(), bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.clock.Now()
	maps.DeleteFunc(m.holds, func(_ string, h *hold) bool { return !now.Before(h.until) })
	if m.holds[name] != nil || ctx.Err() != nil {
		return nothingHeld, false
	}
	mine := &hold{until: now.Add(ttl)}
	m.holds[name] = mine
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.holds[name] == mine {
			delete(m.holds, name)
		}
	}, true
}

// shared takes the node's own lock first, so that losing Redis never gives one node two holders.
type shared struct {
	redis *redisx.Client
	local *memory
}

func (s *shared) TryLock(ctx context.Context, name string, ttl time.Duration) (func(), bool) {
	releaseLocal, ok := s.local.TryLock(ctx, name, ttl)
	if !ok {
		return nothingHeld, false
	}
	var token string
	err := s.withMutex(ctx, name, func(ctx context.Context, mutex *redsync.Mutex) error {
		err := mutex.TryLockContext(ctx)
		token = mutex.Value()
		return err
	}, redsync.WithExpiry(ttl), redsync.WithTimeoutFactor(1))

	var taken *redsync.ErrTaken
	switch {
	case err == nil:
		return func() {
			// If Redis misses this, the lock lapses by itself.
			_ = s.withMutex(context.WithoutCancel(ctx), name, func(ctx context.Context, mutex *redsync.Mutex) error {
				_, err := mutex.UnlockContext(ctx)
				return err
			}, redsync.WithValue(token))
			releaseLocal()
		}, true
	case errors.As(err, &taken), errors.Is(err, redsync.ErrFailed), ctx.Err() != nil:
		releaseLocal()
		return nothingHeld, false
	default:
		return releaseLocal, true
	}
}

func (s *shared) withMutex(ctx context.Context, name string, use func(context.Context, *redsync.Mutex) error, options ...redsync.Option) error {
	return s.redis.Do(ctx, func(ctx context.Context, r redis.UniversalClient) error {
		return use(ctx, redsync.New(goredis.NewPool(r)).NewMutex(s.redis.Key("lock:"+name), options...))
	})
}
