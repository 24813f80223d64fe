package seckill

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// Backlog describes the entries that have passed the gate and are not yet written, on all nodes.
type Backlog struct {
	Entries int64
	// Age is the oldest's.
	Age time.Duration
}

// Backlog is empty without Redis, as nothing is queued then.
func (e *Engine) Backlog(ctx context.Context) (Backlog, error) {
	recent, err := e.terms.Get(ctx, e.db)
	if err != nil {
		return Backlog{}, err
	}
	return e.parts.Gate.backlog(ctx, recent)
}

func (g *gate) backlog(ctx context.Context, sales map[int64]*Sale) (backlog Backlog, err error) {
	if !g.redis.Up() {
		return backlog, nil
	}
	err = g.redis.Do(ctx, func(ctx context.Context, r redis.UniversalClient) error {
		pipe := r.Pipeline()
		var queued []*redis.IntCmd
		for id := range sales {
			queued = append(queued, pipe.HLen(ctx, g.keys(id).queued))
		}
		oldest := pipe.XRangeN(ctx, g.stream(), "-", "+", 1)
		if _, err := pipe.Exec(ctx); err != nil {
			return err
		}
		for _, count := range queued {
			backlog.Entries += count.Val()
		}
		// A settled message is deleted, and a message's id begins with the time it was added.
		for _, m := range oldest.Val() {
			added, _, _ := strings.Cut(m.ID, "-")
			milliseconds, _ := strconv.ParseInt(added, 10, 64)
			backlog.Age = max(0, time.Since(time.UnixMilli(milliseconds)))
		}
		return nil
	})
	return backlog, err
}
