package ratelimit

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"kaifan/internal/platform/clock"
)

const (
	shardCount   = 64
	keysPerShard = 4096
	sweepSample  = 8
)

// memory is the Limiter of one node. Keys are kept as seeded hashes, so their length costs nothing.
type memory struct {
	clock  clock.Clock
	start  time.Time
	seed   maphash.Seed
	shards [shardCount]shard
}

type shard struct {
	mu      sync.Mutex
	windows map[uint64]*window
}

// window holds, oldest first, the times at which admitted requests stop counting.
type window struct {
	lapses []time.Duration
}

func newMemory(c clock.Clock) *memory {
	m := &memory{clock: c, start: c.Now(), seed: maphash.MakeSeed()}
	for i := range m.shards {
		m.shards[i].windows = map[uint64]*window{}
	}
	return m
}

func (m *memory) locate(key string) (*shard, uint64) {
	id := maphash.String(m.seed, key)
	return &m.shards[id%shardCount], id
}

func (m *memory) Allow(_ context.Context, key string, rule Rule) Decision {
	if rule.Count <= 0 {
		return Decision{RetryAfter: rule.Window}
	}
	s, id := m.locate(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	now := m.clock.Now().Sub(m.start)
	w := s.windows[id]
	if w == nil {
		s.makeRoom(now)
		w = &window{}
		s.windows[id] = w
	}
	if used := w.trim(now); used >= rule.Count {
		return Decision{RetryAfter: w.lapses[used-rule.Count] - now}
	}
	w.lapses = append(w.lapses, now+rule.Window)
	return Decision{Allowed: true}
}

func (m *memory) Reset(_ context.Context, key string) {
	s, id := m.locate(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.windows, id)
}

// trim drops the requests that have lapsed and returns how many still count.
func (w *window) trim(now time.Duration) int {
	if len(w.lapses) > 0 && w.lapses[0] <= now {
		lapsed, _ := slices.BinarySearch(w.lapses, now+1)
		w.lapses = w.lapses[lapsed:]
	}
	return len(w.lapses)
}

// makeRoom drops the lapsed windows of a random sample. If the shard is still full it drops the least
// used of them, so that a flood of new keys displaces its own kind and not a caller who is being refused.
func (s *shard) makeRoom(now time.Duration) {
	var victim uint64
	seen, fewest := 0, 0
	for id, w := range s.windows {
		if used := w.trim(now); used == 0 {
			delete(s.windows, id)
		} else if fewest == 0 || used < fewest {
			victim, fewest = id, used
		}
		if seen++; seen == sweepSample {
			break
		}
	}
	if len(s.windows) >= keysPerShard {
		delete(s.windows, victim)
	}
}
