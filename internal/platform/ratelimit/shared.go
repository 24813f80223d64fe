package ratelimit

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"maps"
	"math/rand/v2"
	"slices"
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
	groups := s.group(requests)
	calls := make([]redisx.Call, len(groups))
	for i, g := range groups {
		calls[i] = s.call(g)
	}
	s.redis.RunAll(calls)
	for i, call := range calls {
		waits, _ := call.Reply.([]any)
		for place, wait := range waits {
			r, retryAfter := groups[i][place], time.Duration(wait.(int64))*time.Microsecond
			r.decision, r.decided = Decision{Allowed: retryAfter == 0, RetryAfter: retryAfter}, true
		}
	}
}

// group gathers the requests that one call can take: those of a rule and, on a Cluster, of a key.
func (s *shared) group(requests []request) [][]*request {
	type likeness struct {
		rule Rule
		key  string
	}
	alike, clustered := map[likeness][]*request{}, s.redis.Clustered()
	for i := range requests {
		kind := likeness{rule: requests[i].rule}
		if clustered {
			kind.key = requests[i].key
		}
		alike[kind] = append(alike[kind], &requests[i])
	}
	return slices.Collect(maps.Values(alike))
}

func (s *shared) call(group []*request) redisx.Call {
	rule, keys := group[0].rule, make([]string, len(group))
	args := append(make([]any, 0, 2+len(group)), rule.Count, (rule.Window + time.Millisecond - 1).Milliseconds())
	for i, r := range group {
		keys[i], args = s.redisKey(r.key), append(args, rand.Int64())
	}
	return redisx.Call{Script: windowScript, Keys: keys, Args: args}
}
