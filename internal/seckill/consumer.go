package seckill

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/redisx"
)

const (
	consumerGroup = "writers"
	// Every node reads under one name, as messages are taken over by idle time, not by owner.
	consumerName = "node"
	abandonedAge = 3 * time.Second
	readWait     = 500 * time.Millisecond
	readCount    = 128
	perCommit    = 1000
	// A gate is kept from shortly before its sale's start.
	gateLead = time.Minute
)

// consumer is the engine's work behind a gate.
type consumer struct {
	*Engine
	gate *gate
}

func (g *gate) run(ctx context.Context, engine *Engine) {
	if g.redis == nil {
		return
	}
	e := consumer{engine, g}
	var group errgroup.Group
	group.Go(func() error { return e.repeat(ctx, "queue", nil, func() error { return e.consume(ctx, e.readNew) }) })
	group.Go(func() error {
		return e.repeat(ctx, "gate", e.parts.Sales.changed, func() error {
			return errors.Join(e.RebuildGates(ctx), e.consume(ctx, e.claimAbandoned))
		})
	})
	_ = group.Wait() // Both end only with ctx.
}

// repeat runs step again and again. It rests for a second after a failure, and also, when there
// is a wake channel, after a success until woken.
func (e consumer) repeat(ctx context.Context, name string, wake <-chan struct{}, step func() error) error {
	for ctx.Err() == nil {
		err := step()
		if err != nil && !errors.Is(err, redisx.ErrDown) && ctx.Err() == nil {
			e.parts.Log.Warn("flash-sale work is delayed", "part", name, "error", err)
		}
		if err != nil || wake != nil {
			select {
			case <-ctx.Done():
			case <-wake:
			case <-time.After(time.Second):
			}
		}
	}
	return ctx.Err()
}

type streamRead func(ctx context.Context, r redis.UniversalClient) ([]redis.XMessage, error)

func (e consumer) readNew(ctx context.Context, r redis.UniversalClient) ([]redis.XMessage, error) {
	streams, err := r.XReadGroup(ctx, &redis.XReadGroupArgs{
		Group: consumerGroup, Consumer: consumerName, Streams: []string{e.gate.stream(), ">"}, Count: readCount, Block: readWait,
	}).Result()
	if len(streams) == 0 {
		return nil, err
	}
	return streams[0].Messages, err
}

func (e consumer) claimAbandoned(ctx context.Context, r redis.UniversalClient) ([]redis.XMessage, error) {
	messages, _, err := r.XAutoClaim(ctx, &redis.XAutoClaimArgs{
		Stream: e.gate.stream(), Group: consumerGroup, Consumer: consumerName, MinIdle: abandonedAge, Start: "0", Count: 10 * readCount,
	}).Result()
	return messages, err
}

// consume reads once and writes what it got.
func (e consumer) consume(ctx context.Context, read streamRead) error {
	var raw []redis.XMessage
	err := e.gate.redis.DoBlocking(ctx, readWait, func(ctx context.Context, r redis.UniversalClient) (err error) {
		if raw, err = read(ctx, r); redis.HasErrorPrefix(err, "NOGROUP") || redis.HasErrorPrefix(err, "UNBLOCKED") {
			err = r.XGroupCreateMkStream(ctx, e.gate.stream(), consumerGroup, "0").Err()
		}
		return err
	})
	if err != nil && !errors.Is(err, redis.Nil) && !strings.HasPrefix(err.Error(), "BUSYGROUP") {
		return err
	}
	var messages []message
	var entries []Entry
	for i, one := range raw {
		m := parseMessage(one)
		messages, entries = append(messages, m), append(entries, m.entries...)
		if len(entries) >= perCommit || i == len(raw)-1 {
			// What has been read is seen through, so that shutting down leaves nobody waiting.
			if err := e.write(context.WithoutCancel(ctx), messages, entries); err != nil {
				return err
			}
			messages, entries = nil, nil
		}
	}
	return nil
}

// write commits the messages' entries and only then acknowledges them. While SQL is away they
// stay unacknowledged, to be claimed again.
func (e consumer) write(ctx context.Context, messages []message, entries []Entry) error {
	var refusals []error
	if len(entries) > 0 {
		refusals = e.parts.Writer.PlaceWins(ctx, entries)
	}
	if i := slices.IndexFunc(refusals, func(err error) bool { return errs.IsKind(err, errs.Unavailable) }); i >= 0 {
		return refusals[i]
	}
	buyers := make([]Buyer, len(entries))
	for i, entry := range entries {
		buyers[i] = entry.buyer()
		if undecided(refusals[i]) {
			e.parts.Log.Error("a flash-sale entry could not be written", "sale", entry.SaleID, "diner", entry.DinerID, "error", refusals[i])
		}
	}
	calls := make([]redisx.Call, len(messages))
	for i, m := range messages {
		calls[i], refusals = e.gate.settlement(m, refusals), refusals[len(m.entries):]
	}
	e.gate.redis.RunAll(calls)
	e.settled.Publish(buyers)
	for _, call := range calls {
		if call.Err != nil {
			return call.Err
		}
	}
	return nil
}

// rebuildAll is done by one node at a time.
func (g *gate) rebuildAll(ctx context.Context, e *Engine) error {
	if !g.redis.Up() {
		return nil
	}
	terms, err := e.terms.Get(ctx, e.db)
	if err != nil {
		return err
	}
	var running []int64
	for id, sale := range terms {
		if now := e.db.Now(); sale.BeginTime <= now.Add(gateLead) && now < sale.EndTime.Add(lastEntries) {
			running = append(running, id)
		}
	}
	if running == nil {
		return nil
	}
	release, locked := g.locks.TryLock(ctx, "seckill.gates", 5*time.Second)
	if !locked {
		return nil
	}
	defer release()
	for _, id := range running {
		err = errors.Join(err, g.rebuildFromSQL(ctx, e.db, id))
	}
	return err
}

func (g *gate) rebuildFromSQL(ctx context.Context, q db.Querier, saleID int64) error {
	generation, err := g.generation(ctx, saleID)
	if err != nil {
		return err
	}
	sale, err := sales.Get(ctx, q, saleID)
	if err != nil {
		return err
	}
	return g.rebuild(ctx, saleID, generation, sale.free())
}
