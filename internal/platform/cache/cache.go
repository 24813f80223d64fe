// Package cache keeps ready-to-send replies in memory, in front of Redis, in front of their loader.
//
// Nothing is ever deleted: a key carries a version, and a change moves readers to a new key.
package cache

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/singleflight"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/redisx"
)

// EmptyTTL is how long an empty result is kept.
const EmptyTTL = 5 * time.Minute

const (
	memoryBytes   = 64 << 20
	entryOverhead = 256
	loadTimeout   = 30 * time.Second
)

// TTL is Base plus a random part of Jitter, so that entries loaded together do not lapse together.
type TTL struct {
	Base, Jitter time.Duration
}

// Loader makes the body for a key, and says whether it holds no results.
type Loader = func(context.Context) (body []byte, empty bool, err error)

// Cache is safe for concurrent use. It is an interface to keep go-redis's and otter's generic
// types out of its users' builds, where each package would compile them again.
type Cache interface {
	// Get returns the entry for key. Concurrent misses share one call of load, which goes on when
	// a caller gives up. Errors are not kept.
	Get(ctx context.Context, key string, ttl TTL, load Loader) (*Entry, error)
}

type layered struct {
	redis   *redisx.Client
	memory  *otter.Cache[string, kept]
	flights singleflight.Group
}

type kept struct {
	entry *Entry
	life  time.Duration
}

// New returns a Cache. r may be nil.
func New(r *redisx.Client, c clock.Clock) Cache {
	return &layered{redis: r, memory: otter.Must(&otter.Options[string, kept]{
		MaximumWeight: memoryBytes,
		Weigher: func(key string, k kept) uint32 {
			return uint32(min(entryOverhead+len(key)+cap(k.entry.Body)+cap(k.entry.Gzipped), 2*memoryBytes))
		},
		ExpiryCalculator: otter.ExpiryWritingFunc(func(e otter.Entry[string, kept]) time.Duration { return e.Value.life }),
		Clock:            otterClock{c},
	})}
}

func (c *layered) Get(ctx context.Context, key string, ttl TTL, load Loader) (*Entry, error) {
	if k, ok := c.memory.GetIfPresent(key); ok {
		return k.entry, nil
	}
	flight := c.flights.DoChan(key, func() (any, error) { return c.fill(ctx, key, ttl, load) })
	select {
	case result := <-flight:
		entry, _ := result.Val.(*Entry)
		return entry, result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *layered) fill(ctx context.Context, key string, ttl TTL, load Loader) (entry *Entry, err error) {
	// A flight may have ended between the caller's miss and now.
	if k, ok := c.memory.GetIfPresent(key); ok {
		return k.entry, nil
	}
	// This runs outside the request, where a panic would end the process.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("load %q: panic: %v\n%s", key, cause, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadTimeout)
	defer cancel()

	body, life := c.readShared(ctx, key)
	if life <= 0 {
		var empty bool
		if body, empty, err = load(ctx); err != nil {
			return nil, err
		}
		if life = ttl.Base + rand.N(ttl.Jitter+1); empty {
			life = EmptyTTL
		}
		if life <= 0 {
			return NewEntry(body), nil
		}
		c.writeShared(ctx, key, body, life)
	}
	entry = NewEntry(body)
	c.memory.Set(key, kept{entry, life})
	return entry, nil
}

// readShared returns what Redis has for key and how long it has left. Any failure is a miss, with no time left.
func (c *layered) readShared(ctx context.Context, key string) (body []byte, life time.Duration) {
	_ = c.redis.Do(ctx, func(ctx context.Context, r redis.UniversalClient) error {
		pipe := r.Pipeline()
		value, left := pipe.Get(ctx, c.redisKey(key)), pipe.PTTL(ctx, c.redisKey(key))
		_, err := pipe.Exec(ctx)
		if err == nil {
			body, life = []byte(value.Val()), left.Val()
		}
		return err
	})
	return body, life
}

// writeShared may fail, which costs each other node one load.
func (c *layered) writeShared(ctx context.Context, key string, body []byte, life time.Duration) {
	_ = c.redis.Do(ctx, func(ctx context.Context, r redis.UniversalClient) error {
		return r.Set(ctx, c.redisKey(key), body, life).Err()
	})
}

func (c *layered) redisKey(key string) string { return c.redis.Key("cache:" + key) }

// otterClock has no ticks, so the cache runs no goroutine and tidies up as it is used.
type otterClock struct{ clock clock.Clock }

func (o otterClock) NowNano() int64 { return o.clock.Now().UnixNano() }

func (otterClock) Tick(time.Duration) <-chan time.Time { return nil }
