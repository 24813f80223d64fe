// Package ratelimit counts requests in exact sliding windows: across nodes while Redis is up,
// and per node while it is not.
package ratelimit

import (
	"context"
	"time"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/redisx"
)

// Rule admits Count requests in any stretch of time as long as Window.
type Rule struct {
	Count  int
	Window time.Duration
}

// Decision is the answer to one request.
type Decision struct {
	Allowed bool
	// RetryAfter is how long a refused caller has to wait for a free place.
	RetryAfter time.Duration
}

// Limiter is safe for concurrent use. It never fails, and a cancelled context does not get past it.
type Limiter interface {
	// Allow counts a request under key if rule admits it; a refused one does not count.
	// A key may be asked with different Counts, but keeps one Window.
	Allow(ctx context.Context, key string, rule Rule) Decision
	// Reset forgets what was counted under key.
	Reset(ctx context.Context, key string)
}

// New returns a Limiter. r may be nil. c times the windows in memory; those in Redis follow its clock.
func New(r *redisx.Client, c clock.Clock) Limiter {
	if r == nil {
		return newMemory(c)
	}
	return newShared(r, newMemory(c))
}
