package seckill

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
)

// soldOutLife is how long a node answers "sold out" from memory before it asks again.
const soldOutLife = time.Second

type soldOutMark struct {
	until   clock.Instant
	version int64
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
