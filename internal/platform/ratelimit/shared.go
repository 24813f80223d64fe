package ratelimit

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"kaifan/internal/platform/gather"
	"kaifan/internal/platform/redisx"
)

//go:embed window.lua
var windowSource string

var windowScript = redis.NewScript(windowSource)

// longestKey is the length above which a key, which may hold a user's text, is hashed.
const longestKey = 128

// shared is the Limiter of all nodes. Concurrent requests share one run of the script.
type shared struct {
	redis    *redisx.Client
	prefix   string
	fallback *memory
	batcher  *gather.Batcher[request]
}

type request struct {
	key      string
	rule     Rule
	decision Decision
	decided  bool
}

// group is the requests of one batch that have the same key and rule, in order of arrival.
type group []*request

func newShared(r *redisx.Client, fallback *memory) *shared {
	s := &shared{redis: r, prefix: r.Key("limit:"), fallback: fallback}
	s.batcher = gather.New(s.decide)
	return s
}

func (s *shared) Allow(ctx context.Context, key string, rule Rule) Decision {
	if s.redis.Up() && rule.Count > 0 {
		if r := s.batcher.Do(request{key: key, rule: rule}); r.decided {
			return r.decision
		}
	}
	return s.fallback.Allow(ctx, key, rule)
}

func (s *shared) Reset(ctx context.Context, key string) {
	s.fallback.Reset(ctx, key)
	// If Redis misses this, its window lapses by itself.
	_ = s.redis.Do(context.WithoutCancel(ctx), func(ctx context.Context, r redis.UniversalClient) error {
		return r.Del(ctx, s.redisKey(key)).Err()
	})
}

func (s *shared) redisKey(key string) string {
	if len(key) > longestKey {
		sum := sha256.Sum256([]byte(key))
		key = hex.EncodeToString(sum[:])
	}
	return s.prefix + key
}

// decide asks Redis about a batch. Requests that it gets no answer for stay undecided.
func (s *shared) decide(requests []request) {
	groups := groupRequests(requests)
	perCall := len(groups)
	if s.redis.Clustered() {
		perCall = 1
	}
	var calls []redisx.Call
	for part := range slices.Chunk(groups, perCall) {
		calls = append(calls, s.call(part))
	}
	s.redis.RunAll(calls)
	for i, call := range calls {
		reply, _ := call.Reply.([]any)
		if call.Err != nil || len(reply) != 2*perCall {
			continue
		}
		for k := range perCall {
			admitted, _ := reply[2*k].(int64)
			wait, _ := reply[2*k+1].(int64)
			groups[i*perCall+k].answer(int(admitted), time.Duration(wait)*time.Microsecond)
		}
	}
}

// groupRequests starts a new group whenever a key's rule changes, which keeps each key's order of arrival.
func groupRequests(requests []request) []group {
	groups := make([]group, 0, len(requests))
	latest := make(map[string]int, len(requests))
	for i := range requests {
		r := &requests[i]
		if g, ok := latest[r.key]; ok && groups[g][0].rule == r.rule {
			groups[g] = append(groups[g], r)
		} else {
			latest[r.key] = len(groups)
			groups = append(groups, group{r})
		}
	}
	return groups
}

func (s *shared) call(groups []group) redisx.Call {
	keys := make([]string, len(groups))
	args := make([]any, 0, 4*len(groups))
	for i, g := range groups {
		keys[i] = s.redisKey(g[0].key)
		name := strconv.FormatUint(rand.Uint64(), 36) + "."
		milliseconds := int64((g[0].rule.Window + time.Millisecond - 1) / time.Millisecond)
		args = append(args, name, g[0].rule.Count, milliseconds, len(g))
	}
	return redisx.Call{Script: windowScript, Keys: keys, Args: args}
}

func (g group) answer(admitted int, wait time.Duration) {
	for place, r := range g {
		r.decided = true
		if place < admitted {
			r.decision.Allowed = true
		} else {
			r.decision.RetryAfter = wait
		}
	}
}
