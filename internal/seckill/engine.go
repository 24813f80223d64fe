package seckill

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"kaifan/internal/platform/bus"
	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/once"
)

// Writer turns entries into orders. An entry's error is nil for a new win.
type Writer interface {
	// CheckPayer refuses a diner who has no way to pay online.
	CheckPayer(ctx context.Context, dinerID int64) error
	PlaceWin(ctx context.Context, entry Entry) error
	PlaceWins(ctx context.Context, entries []Entry) []error
}

// Gate turns buyers away before they reach SQL, and queues the rest.
type Gate interface {
	enter(entry Entry) verdict
	// queued reports whether the buyer has an entry that is not yet written.
	queued(ctx context.Context, buyer Buyer) bool
	// rebuildAll makes each running sale's count agree with SQL.
	rebuildAll(ctx context.Context, e *Engine) error
	backlog(ctx context.Context, sales map[int64]*Sale) (Backlog, error)
	// run works the queue until ctx ends.
	run(ctx context.Context, e *Engine)
}

// Parts are what the engine runs on.
type Parts struct {
	Sales  *Service
	Writer Writer
	Gate   Gate
	Bus    bus.Bus
	Used   *once.Register
	Log    *slog.Logger
}

// Engine is the diners' way into a sale.
type Engine struct {
	parts   Parts
	db      *db.DB
	signer  *signer
	settled bus.Topic[[]Buyer]
	// terms and counts hold the same sales: the first until one is edited, the second for a second.
	terms  *db.Memo[map[int64]*Sale]
	counts *cache.Brief[[]Sale]
	// soldOut maps a sale's id to a soldOutMark.
	soldOut sync.Map
}

// NewEngine returns the engine. Run works its queue.
func NewEngine(ctx context.Context, parts Parts) (*Engine, error) {
	d := parts.Sales.db
	key, err := d.Secret(ctx, "seckill")
	e := &Engine{parts: parts, db: d, signer: newSigner(key), settled: bus.NewTopic[[]Buyer](parts.Bus, "seckill")}
	e.terms = db.NewMemo(parts.Sales.version, func(ctx context.Context, _ db.Querier) (map[int64]*Sale, error) {
		recent, err := e.recentSales(ctx)
		byID := make(map[int64]*Sale, len(recent))
		for i := range recent {
			byID[recent[i].ID] = &recent[i]
		}
		return byID, err
	})
	e.counts = cache.NewBrief(e.recentSales)
	return e, err
}

// Run turns queued entries into orders and keeps the gate true to SQL, until ctx ends.
func (e *Engine) Run(ctx context.Context) { e.parts.Gate.run(ctx, e) }

// RebuildGates does now what Run does each second: it makes the gate agree with SQL.
func (e *Engine) RebuildGates(ctx context.Context) error { return e.parts.Gate.rebuildAll(ctx, e) }

// shownFor is how long diners can look at a sale after its end.
const shownFor = 7 * 24 * time.Hour

// recentSales reads the sales that diners can still look at.
func (e *Engine) recentSales(ctx context.Context) ([]Sale, error) {
	return sales.All(ctx, e.db, "end_time > ? ORDER BY begin_time, id", e.db.Now().Add(-shownFor))
}

// OnSettled calls listener, on every node that hears of it, with the diners whose queued entries have a result.
func (e *Engine) OnSettled(listener func([]Buyer)) { e.settled.Subscribe(listener) }

// List returns the sales that have not ended, soonest first, with counts at most a second old.
func (e *Engine) List(ctx context.Context) ([]Sale, error) {
	recent, err := e.counts.Get(ctx, e.parts.Sales.version.Seen())
	var open []Sale
	for _, sale := range recent {
		if sale.derive(e.db.Now()); sale.Phase != Ended {
			open = append(open, sale)
		}
	}
	return open, err
}

// Detail returns one sale, with counts at most a second old.
func (e *Engine) Detail(ctx context.Context, id int64) (Sale, error) {
	if _, err := e.sale(ctx, id); err != nil {
		return Sale{}, err
	}
	recent, err := e.counts.Get(ctx, e.parts.Sales.version.Seen())
	for _, sale := range recent {
		if sale.ID == id {
			sale.derive(e.db.Now())
			return sale, nil
		}
	}
	return Sale{}, cmp.Or(err, error(ErrNotFound))
}

// sale returns a sale's terms from memory. Only an id that is new to this node costs a query.
func (e *Engine) sale(ctx context.Context, id int64) (*Sale, error) {
	for synced := false; ; synced = true {
		byID, err := e.terms.Get(ctx, e.db)
		if sale := byID[id]; sale != nil || err != nil {
			return sale, err
		}
		if synced {
			return nil, ErrNotFound
		}
		if err := e.db.Sync(ctx, e.db); err != nil {
			return nil, err
		}
	}
}
