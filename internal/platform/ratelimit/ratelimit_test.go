package ratelimit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
	"kaifan/internal/testkit/redistest"
	"kaifan/internal/testkit/servers"
)

func hourly(count int) Rule { return Rule{Count: count, Window: time.Hour} }

// fixture is a limiter whose time can be moved.
type fixture struct {
	Limiter
	t     *testing.T
	clock *clock.Shifted
}

func (f fixture) admitted(key string, rule Rule, requests int) (n int) {
	for range requests {
		if f.Allow(f.t.Context(), key, rule).Allowed {
			n++
		}
	}
	return n
}

// pass lets d go by for key. Redis's clock cannot be moved, so there the requests are made older.
func (f fixture) pass(key string, d time.Duration) {
	f.clock.Advance(d)
	if s, ok := f.Limiter.(*shared); ok && s.redis.Up() {
		age := redis.NewScript(`for _, m in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do redis.call('ZINCRBY', KEYS[1], ARGV[1], m) end return 1`)
		_, err := s.redis.Run(f.t.Context(), age, []string{s.redisKey(key)}, -d.Microseconds())
		require.NoError(f.t, err)
	}
}

func (f fixture) assertWait(key string, rule Rule, want time.Duration) {
	decision := f.Allow(f.t.Context(), key, rule)
	assert.False(f.t, decision.Allowed)
	assert.InDelta(f.t, want.Minutes(), decision.RetryAfter.Minutes(), 1)
}

var suite = map[string]func(t *testing.T, f fixture){
	"the window slides and refusals do not count": func(t *testing.T, f fixture) {
		assert.Equal(t, 2, f.admitted("k", hourly(5), 2))
		f.pass("k", 40*time.Minute)
		assert.Equal(t, 3, f.admitted("k", hourly(5), 10))
		f.assertWait("k", hourly(5), 20*time.Minute)
		f.pass("k", 21*time.Minute)
		assert.Equal(t, 2, f.admitted("k", hourly(5), 10))
		f.assertWait("k", hourly(5), 39*time.Minute)
	},
	"a key may be asked with another count": func(t *testing.T, f fixture) {
		assert.Equal(t, 3, f.admitted("k", hourly(3), 5))
		f.pass("k", 30*time.Minute)
		assert.Equal(t, 47, f.admitted("k", hourly(50), 60))
		f.assertWait("k", hourly(50), 30*time.Minute)
		f.assertWait("k", hourly(3), time.Hour)
		f.assertWait("k", hourly(0), time.Hour)
	},
	"keys are separate, however long, and reset singly": func(t *testing.T, f fixture) {
		a, b := strings.Repeat("长", 500)+"a", strings.Repeat("长", 500)+"b"
		assert.Equal(t, []int{1, 1}, []int{f.admitted(a, hourly(1), 2), f.admitted(b, hourly(1), 2)})
		f.Reset(t.Context(), a)
		assert.Equal(t, []int{1, 0}, []int{f.admitted(a, hourly(1), 2), f.admitted(b, hourly(1), 2)})
	},
	"a cancelled request counts": func(t *testing.T, f fixture) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		assert.True(t, f.Allow(ctx, "k", hourly(1)).Allowed)
		assert.Zero(t, f.admitted("k", hourly(1), 1))
	},
	"a place is free after the stated wait": func(t *testing.T, f fixture) {
		rule := Rule{Count: 2, Window: 300 * time.Millisecond}
		decision := Decision{Allowed: true}
		for decision.Allowed {
			decision = f.Allow(t.Context(), "k", rule)
		}
		time.Sleep(decision.RetryAfter + time.Millisecond)
		assert.Equal(t, 1, f.admitted("k", rule, 1))
	},
}

func TestLimiter(t *testing.T) {
	t.Parallel()
	redistest.Each(t, func(t *testing.T, backend redistest.Backend) {
		for name, test := range suite {
			t.Run(name, func(t *testing.T) {
				c := &clock.Shifted{}
				test(t, fixture{New(backend.Connect(t), c), t, c})
			})
		}
		t.Run("a rush over two nodes is counted exactly", func(t *testing.T) {
			nodes := []Limiter{New(backend.Connect(t), clock.System{}), New(backend.Connect(t), clock.System{})}
			var admitted [7]atomic.Int64
			var callers sync.WaitGroup
			for i := range 200 * len(admitted) {
				callers.Go(func() {
					key := i % len(admitted)
					if decision := nodes[i%2].Allow(t.Context(), fmt.Sprint(key), hourly(10+key)); decision.Allowed {
						admitted[key].Add(1)
					} else {
						assert.Greater(t, decision.RetryAfter, 50*time.Minute)
					}
				})
			}
			callers.Wait()
			windows := map[bool]int{true: 1, false: len(nodes)}[backend.Shared]
			for key := range admitted {
				assert.EqualValues(t, windows*(10+key), admitted[key].Load())
			}
		})
	})
}

func TestACallSentTwiceCountsOnceAndItsKeyExpires(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	client := redistest.Open(t, server.URL())
	for count, want := range map[int]int{3: 3, 5: 5, 7: 5, 100: 5} {
		key := fmt.Sprint(count)
		for range 2 {
			waits, err := client.Run(t.Context(), windowScript, slices.Repeat([]string{key}, 5), count, 3_600_000, "a", "b", "c", "d", "e")
			require.NoError(t, err)
			assert.Equal(t, slices.Repeat([]any{int64(0)}, want), waits.([]any)[:want])
			assert.NotContains(t, waits.([]any)[want:], int64(0))
		}
		members, _ := server.Do("ZCARD", key)
		assert.EqualValues(t, want, members)
		seconds, _ := server.Do("TTL", key)
		assert.InDelta(t, 3600, seconds, 60)
	}
}

func TestABusyKeyUnderItsLimitKeepsLittleThatHasLapsed(t *testing.T) {
	t.Parallel()
	server, c := servers.NewRedis(t), &clock.Shifted{}
	f := fixture{New(redistest.Open(t, server.URL()), c), t, c}
	for range 20 {
		assert.Equal(t, 10, f.admitted("k", hourly(1000), 10))
		f.pass("k", 61*time.Minute)
	}
	members, _ := server.Do("ZCARD", f.Limiter.(*shared).redisKey("k"))
	assert.Positive(t, members)
	assert.Less(t, members, int64(32))
}

func TestAFrozenRedisStillLimitsAndIsUsedAgain(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	client := redistest.Open(t, server.URL())
	f := fixture{Limiter: New(client, clock.System{}), t: t}
	assert.Equal(t, 3, f.admitted("before", hourly(3), 5))

	require.NoError(t, server.Freeze())
	assert.Equal(t, 3, f.admitted("during", hourly(3), 50))
	redistest.Await(t, client, false)

	require.NoError(t, server.Thaw())
	redistest.Await(t, client, true)
	assert.Zero(t, f.admitted("before", hourly(3), 5))
}

func TestAFloodOfKeysIsBoundedAndFreesNoRefusedCaller(t *testing.T) {
	t.Parallel()
	m := newMemory(clock.System{})
	f := fixture{Limiter: m, t: t}
	assert.Equal(t, 5, f.admitted("guesser", hourly(5), 6))
	for i := range 2 * shardCount * keysPerShard {
		m.Allow(t.Context(), fmt.Sprint(i), hourly(1_000_000_000))
	}
	for i := range m.shards {
		assert.LessOrEqual(t, len(m.shards[i].windows), keysPerShard)
	}
	assert.Zero(t, f.admitted("guesser", hourly(5), 1))
}
