package seckill

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/gather"
	"kaifan/internal/platform/lock"
	"kaifan/internal/platform/redisx"
)

const (
	// MaxQueued bounds one sale's unprocessed entries.
	MaxQueued = 50_000
	// gateLife is how long a sale's keys outlive the last rebuild.
	gateLife = time.Hour
)

var (
	//go:embed lua/enter.lua
	enterSource string
	//go:embed lua/settle.lua
	settleSource string
	//go:embed lua/rebuild.lua
	rebuildSource string

	enterScript, settleScript, rebuildScript = redis.NewScript(enterSource), redis.NewScript(settleSource), redis.NewScript(rebuildSource)
)

// verdict is the gate's answer to an entry. enter.lua uses the same numbers.
type verdict int

const (
	// noGate leaves the entry to SQL: Redis is absent or down, or has lost the sale.
	noGate verdict = iota
	admitted
	wonBefore
	noneLeft
	queueFull
)

// gate keeps in Redis each sale's units and who is in, and queues entries on one stream.
// It only turns people away, and holds nothing that has been promised.
type gate struct {
	redis *redisx.Client
	locks lock.Locker
	// doors maps a sale's id to the batcher that its concurrent entries share.
	doors sync.Map
}

type knock struct {
	entry   Entry
	verdict verdict
}

// NewGate returns the gate. While r is nil or down, it leaves every entry to SQL.
func NewGate(r *redisx.Client, locks lock.Locker) Gate { return &gate{redis: r, locks: locks} }

// All keys share a hash tag, so that on a Cluster one script can reach a sale and the stream.
func (g *gate) stream() string { return g.redis.Key("{seckill}:entries") }

type saleKeys struct{ stream, gate, queued, won string }

func (g *gate) keys(saleID int64) saleKeys {
	prefix := g.redis.Key("{seckill}:" + strconv.FormatInt(saleID, 10))
	return saleKeys{g.stream(), prefix + ":gate", prefix + ":queued", prefix + ":won"}
}

func (k saleKeys) all() []string { return []string{k.stream, k.gate, k.queued, k.won} }

func (g *gate) enter(entry Entry) verdict {
	if !g.redis.Up() {
		return noGate
	}
	door, ok := g.doors.Load(entry.SaleID)
	if !ok {
		door, _ = g.doors.LoadOrStore(entry.SaleID, gather.New(g.enterAll))
	}
	return door.(*gather.Batcher[knock]).Do(knock{entry: entry}).verdict
}

// enterAll leaves every verdict at noGate on a failure. The entries may have been queued all the
// same, which is harmless: SQL gives a diner one win.
func (g *gate) enterAll(knocks []knock) {
	saleID := knocks[0].entry.SaleID
	args := append(make([]any, 0, 2+2*len(knocks)), saleID, MaxQueued)
	for _, k := range knocks {
		args = append(args, k.entry.DinerID, k.entry.text())
	}
	reply, _ := g.redis.Run(context.Background(), enterScript, g.keys(saleID).all(), args...)
	verdicts, _ := reply.([]any)
	for i, number := range verdicts {
		knocks[i].verdict = verdict(number.(int64))
	}
}

func (e Entry) text() string {
	return strconv.FormatInt(e.DinerID, 10) + ":" + strconv.FormatInt(e.AddressID, 10) + ":" + strconv.FormatInt(int64(e.Time), 10)
}

func (g *gate) queued(ctx context.Context, buyer Buyer) (queued bool) {
	if !g.redis.Up() {
		return false
	}
	err := g.redis.Do(ctx, func(ctx context.Context, r redis.UniversalClient) (err error) {
		queued, err = r.HExists(ctx, g.keys(buyer.SaleID).queued, strconv.FormatInt(buyer.DinerID, 10)).Result()
		return err
	})
	return err == nil && queued
}

// generation names the gate's present state, and is empty if there is no gate.
func (g *gate) generation(ctx context.Context, saleID int64) (generation string, err error) {
	err = g.redis.Do(ctx, func(ctx context.Context, r redis.UniversalClient) (err error) {
		generation, err = r.HGet(ctx, g.keys(saleID).gate, "generation").Result()
		return err
	})
	if errors.Is(err, redis.Nil) {
		err = nil
	}
	return generation, err
}

func (g *gate) rebuild(ctx context.Context, saleID int64, generation string, free int) error {
	_, err := g.redis.Run(ctx, rebuildScript, g.keys(saleID).all(), generation, free, int(gateLife.Seconds()))
	return err
}

// message is the entries that passed one sale's gate together.
type message struct {
	id      string
	saleID  int64
	entries []Entry
}

func parseMessage(raw redis.XMessage) message {
	number := func(text string) int64 {
		n, _ := strconv.ParseInt(text, 10, 64) // What does not parse names no sale or diner, and SQL refuses it.
		return n
	}
	m := message{id: raw.ID, saleID: number(fmt.Sprint(raw.Values["sale"]))}
	for text := range strings.FieldsSeq(fmt.Sprint(raw.Values["entries"])) {
		if fields := strings.Split(text, ":"); len(fields) == 3 {
			m.entries = append(m.entries, Entry{m.saleID, number(fields[0]), number(fields[1]), clock.Instant(number(fields[2]))})
		}
	}
	return m
}

// settlement tells the gate what SQL made of a message's entries.
func (g *gate) settlement(m message, refusals []error) redisx.Call {
	args := append(make([]any, 0, 2+2*len(m.entries)), consumerGroup, m.id)
	for i, entry := range m.entries {
		outcome := "return"
		switch {
		case refusals[i] == nil || errors.Is(refusals[i], ErrAlreadyWon):
			outcome = "won"
		case errors.Is(refusals[i], ErrSoldOut):
			outcome = "keep"
		}
		args = append(args, entry.DinerID, outcome)
	}
	return redisx.Call{Script: settleScript, Keys: g.keys(m.saleID).all(), Args: args}
}
