package seckill

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/bus"
	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/once"
	"kaifan/internal/platform/text"
)

const (
	captchaLife = 2 * time.Minute
	pathLife    = 5 * time.Minute
	// soldOutLife is how long a node answers "sold out" from memory before it asks again.
	soldOutLife = time.Second
)

// Writer turns entries into orders. An entry's error is nil for a new win.
type Writer interface {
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

type soldOutMark struct {
	until   clock.Instant
	version int64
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

// recentSales reads the sales that diners can still look at.
func (e *Engine) recentSales(ctx context.Context) ([]Sale, error) {
	return sales.All(ctx, e.db, "end_time > ? ORDER BY begin_time, id", e.db.Now().Add(-7*24*time.Hour))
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

// approach returns a sale and the context's diner as its buyer.
func (e *Engine) approach(ctx context.Context, saleID int64) (*Sale, Buyer, error) {
	by := actor.From(ctx)
	if by.Guest {
		return nil, Buyer{}, ErrGuest
	}
	sale, err := e.sale(ctx, saleID)
	return sale, Buyer{saleID, by.ID}, err
}

// Captcha is a sum to solve.
type Captcha struct {
	ID    string `json:"captchaId"`
	Image string `json:"image" doc:"A data URL"`
}

// Captcha makes a sum for this diner and sale, good for one try within two minutes.
func (e *Engine) Captcha(ctx context.Context, saleID int64) (Captcha, error) {
	sale, buyer, err := e.approach(ctx, saleID)
	if err != nil {
		return Captcha{}, err
	}
	if sale.phaseAt(e.db.Now()) == Ended {
		return Captcha{}, ErrEnded
	}
	id, p := e.signer.issue(forCaptcha, buyer, e.db.Now().Add(captchaLife))
	picture, err := puzzleOf(p).picture()
	return Captcha{ID: id, Image: picture}, err
}

// Solution asks for a sale's hidden path.
type Solution struct {
	SaleID    int64     `path:"id" json:"-"`
	CaptchaID string    `json:"captchaId" validate:"max=128" doc:"Not needed if the sale has no captcha"`
	Answer    text.Code `json:"answer" validate:"max=32"`
}

// Exposed is a diner's own way to buy.
type Exposed struct {
	Path string `json:"path" doc:"Good for this diner and sale for five minutes"`
}

// Expose gives the diner their path while the sale is live.
func (e *Engine) Expose(ctx context.Context, in Solution) (Exposed, error) {
	sale, buyer, err := e.approach(ctx, in.SaleID)
	if err != nil {
		return Exposed{}, err
	}
	now := e.db.Now()
	if err := sale.openAt(now); err != nil {
		return Exposed{}, err
	}
	if sale.Captcha {
		if err := e.checkCaptcha(ctx, buyer, in, now); err != nil {
			return Exposed{}, err
		}
	}
	path, _ := e.signer.issue(forPath, buyer, now.Add(pathLife))
	return Exposed{path}, nil
}

func (e *Engine) checkCaptcha(ctx context.Context, buyer Buyer, in Solution, now clock.Instant) error {
	p, valid := e.signer.verify(forCaptcha, buyer, in.CaptchaID, now)
	if !valid {
		return ErrBadCaptcha
	}
	first, err := e.parts.Used.Use(ctx, in.CaptchaID, p.expires)
	if err == nil && (!first || string(in.Answer) != strconv.Itoa(puzzleOf(p).answer())) {
		return ErrBadCaptcha
	}
	return err
}

// Screen refuses, from memory alone, a purchase with a bad path, at the wrong time, or of a sale
// that was sold out within the last second. It comes before the limiter and Execute.
func (e *Engine) Screen(ctx context.Context, saleID int64, path string) error {
	buyer, now := Buyer{saleID, actor.From(ctx).ID}, e.db.Now()
	if _, valid := e.signer.verify(forPath, buyer, path, now); !valid {
		return ErrBadPath
	}
	sale, err := e.sale(ctx, saleID)
	if err != nil {
		return err
	}
	if err := sale.openAt(now); err != nil {
		return err
	}
	if marked, ok := e.soldOut.Load(saleID); ok {
		if mark := marked.(soldOutMark); mark.version == e.parts.Sales.version.Seen() && now < mark.until {
			return ErrSoldOut
		}
	}
	return nil
}

// State is how a diner stands in a sale.
type State string

// The states. Only Won is a promise.
const (
	None   State = "none"
	Queued State = "queued"
	Won    State = "won"
	Lost   State = "lost"
)

// Enum lists the states.
func (State) Enum() []any { return []any{None, Queued, Won, Lost} }

// Result is what has become of a diner's attempts.
type Result struct {
	State       State         `json:"state" doc:"On none after queued, buy again"`
	OrderID     int64         `json:"orderId,omitzero" db:"order_id"`
	OrderNumber string        `json:"orderNumber,omitzero" db:"number"`
	Released    bool          `json:"released,omitzero" db:"released" doc:"The order was cancelled. There is no second win"`
	Reason      *errs.Problem `json:"reason,omitzero" doc:"Why it was lost. The diner may try again"`
}

// Purchase is an attempt to buy.
type Purchase struct {
	SaleID    int64  `path:"id" json:"-"`
	Path      string `path:"path" json:"-"`
	AddressID int64  `json:"addressBookId" doc:"Absent for pickup"`
}

// Execute enters a screened purchase. Through the gate it answers queued; without one it writes
// the order itself and answers with the final state. Asking again takes no stock.
func (e *Engine) Execute(ctx context.Context, in Purchase) (Result, error) {
	version := e.parts.Sales.version.Seen()
	entry := Entry{SaleID: in.SaleID, DinerID: actor.From(ctx).ID, AddressID: in.AddressID, Time: e.db.Now()}
	var err error
	switch e.parts.Gate.enter(entry) {
	case admitted:
		return Result{State: Queued}, nil
	case queueFull:
		return Result{}, ErrBusy
	case noneLeft:
		err = ErrSoldOut
	case noGate:
		err = e.parts.Writer.PlaceWin(ctx, entry)
	case wonBefore:
	}
	if errors.Is(err, ErrSoldOut) {
		e.soldOut.Store(in.SaleID, soldOutMark{entry.Time.Add(soldOutLife), version})
		return Result{}, err
	}
	if undecided(err) {
		return Result{}, err
	}
	return e.stored(ctx, entry.buyer(), false)
}

// undecided reports whether writing an entry failed, as opposed to the entry winning or losing.
func undecided(err error) bool {
	return errs.IsKind(err, errs.Unavailable) || errs.IsKind(err, errs.Internal)
}

// Result asks the gate first and SQL last, so an entry that is written in between is never missed.
func (e *Engine) Result(ctx context.Context, saleID int64) (Result, error) {
	buyer := Buyer{saleID, actor.From(ctx).ID}
	result, err := e.stored(ctx, buyer, e.parts.Gate.queued(ctx, buyer))
	if err == nil && result.State == None {
		_, err = e.sale(ctx, saleID)
	}
	return result, err
}

func (e *Engine) stored(ctx context.Context, buyer Buyer, queued bool) (Result, error) {
	result := Result{State: Won}
	err := e.db.Get(ctx, &result, "SELECT w.order_id, w.released, o.number"+winsWithOrders+"w.sale_id = ? AND w.user_id = ?", buyer.SaleID, buyer.DinerID)
	if !errors.Is(err, sql.ErrNoRows) {
		return result, err
	}
	if queued {
		return Result{State: Queued}, nil
	}
	l, err := losses.One(ctx, e.db, "sale_id = ? AND user_id = ?", buyer.SaleID, buyer.DinerID)
	if errors.Is(err, sql.ErrNoRows) {
		return Result{State: None}, nil
	}
	return Result{State: Lost, Reason: &errs.Problem{Code: l.Code, Text: errs.Text{ZH: l.ZH, EN: l.EN}}}, err
}
