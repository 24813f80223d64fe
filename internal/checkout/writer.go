package checkout

import (
	"cmp"
	"context"

	"kaifan/internal/address"
	"kaifan/internal/cart"
	"kaifan/internal/diner"
	"kaifan/internal/order"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
	"kaifan/internal/seckill"
	"kaifan/internal/stock"
)

// placement is one order that somebody wants.
type placement struct {
	by       actor.Actor
	request  Request
	expected *money.Fen
	// key is empty, or makes a repeat of this placement return the same order.
	key, fingerprint string
	// entry is set for a flash sale; otherwise the lines come from the counter or the cart.
	entry *seckill.Entry
}

// placed is an order that a placement made, or for a repeat the id of the one made before.
type placed struct {
	order  *order.Order
	repeat bool
}

// batch is the order writer's state for one transaction. It locks and reads each hot row once,
// hands out what there is in arrival order, and writes the survivors together.
type batch struct {
	drafter
	carts   map[int64]*cart.Cart
	unpaid  map[int64]int
	blocked map[int64]bool
	keys    map[string]keyed
	sales   *seckill.Ledger
	stock   *stock.Ledger

	orders   []*order.Order
	newKeys  []string
	consumed map[int64]*cart.Cart
	rungUp   []rungUp
}

type keyed struct {
	fingerprint string
	order       *order.Order
}

func (s *Service) write(ctx context.Context, tx *db.Tx, wanted []placement) ([]db.Result[placed], error) {
	b, err := s.openBatch(ctx, tx, wanted)
	if err != nil {
		return nil, err
	}
	drafts, refusals := make([]draft, len(wanted)), make([]error, len(wanted))
	var needs []stock.Need
	for i := range wanted {
		if drafts[i], refusals[i] = b.price(&wanted[i]); refusals[i] == nil {
			needs = append(needs, drafts[i].needs...)
		}
	}
	err = tx.Together(
		func() (err error) { b.stock, err = stock.Lock(ctx, tx, needs); return err },
		// A clerk has no cart to lock. Read after the stock, a key is seen if its order took the last portion on another node.
		func() (err error) { b.keys, err = s.usedKeys(ctx, tx, wanted); return err },
	)
	if err != nil {
		return nil, err
	}
	results := make([]db.Result[placed], len(wanted))
	for i := range wanted {
		if p := &wanted[i]; p.entry != nil {
			results[i].Value, results[i].Err = b.admitWin(p, drafts[i], refusals[i])
		} else {
			results[i].Value, results[i].Err = b.admit(p, drafts[i], refusals[i])
		}
	}
	return results, s.closeBatch(ctx, tx, b)
}

func (s *Service) openBatch(ctx context.Context, tx *db.Tx, wanted []placement) (b *batch, err error) {
	var cartIDs, addressIDs []int64
	var entries []seckill.Entry
	for _, p := range wanted {
		if p.request.counter != nil {
			continue
		}
		if p.entry != nil {
			entries = append(entries, *p.entry)
		} else {
			cartIDs = append(cartIDs, p.by.ID)
		}
		if p.request.AddressID != 0 {
			addressIDs = append(addressIDs, p.request.AddressID)
		}
	}
	b = &batch{consumed: map[int64]*cart.Cart{}}
	var addresses map[int64]*address.Address
	err = tx.Together(
		func() (err error) { b.carts, err = s.parts.Carts.Lock(ctx, tx, cartIDs); return err },
		func() (err error) { b.sales, err = s.parts.Sales.Lock(ctx, tx, entries); return err },
		func() (err error) { b.drafter, err = s.newDrafter(ctx, tx, tx.Now()); return err },
		func() (err error) { addresses, err = s.parts.Addresses.ByID(ctx, tx, addressIDs); return err },
		func() (err error) { b.unpaid, err = s.parts.Orders.CountUnpaid(ctx, tx, cartIDs); return err },
	)
	if err != nil {
		return nil, err
	}
	b.addresses = addresses
	b.blocked, err = s.parts.Diners.Blocked(ctx, tx)
	return b, err
}

func (s *Service) usedKeys(ctx context.Context, tx *db.Tx, wanted []placement) (map[string]keyed, error) {
	var keys []string
	for i := range wanted {
		if wanted[i].key != "" {
			keys = append(keys, wanted[i].key)
		}
	}
	requests, err := s.parts.Orders.Requests(ctx, tx, keys)
	used := make(map[string]keyed, len(keys))
	for _, request := range requests {
		used[request.Key] = keyed{request.Fingerprint, &order.Order{ID: request.OrderID}}
	}
	return used, err
}

// price drafts a placement without using anything up.
func (b *batch) price(p *placement) (draft, error) {
	switch {
	case p.request.counter != nil:
		lines, missing := b.scan(p.request.counter.Items)
		return b.priceLines(p, order.Counter, lines, missing)
	case b.blocked[p.by.ID]:
		return draft{}, diner.ErrBlocked
	case p.entry != nil:
		return b.priceWin(p)
	}
	return b.priceLines(p, order.App, b.carts[p.by.ID].Lines(b.catalog), nil)
}

// priceLines drafts lines at the total that was expected. missing says why some never became lines.
func (b *batch) priceLines(p *placement, channel order.Channel, lines []cart.Line, missing error) (draft, error) {
	items, unavailable := orderable(lines)
	d, err := b.draft(p.by, channel, p.request, items)
	if err = cmp.Or(missing, unavailable, err); err == nil && p.expected != nil && *p.expected != d.Amount {
		err = ErrPriceChanged.With(d.Amount)
	}
	return d, err
}

// orderable returns the lines that can be ordered, and why the first of the others cannot.
func orderable(lines []cart.Line) (items []item, unavailable error) {
	for _, line := range lines {
		if line.Problem == nil {
			items = append(items, item{line.Pick, line.Quantity})
		} else if unavailable == nil {
			unavailable = line.Problem.Cause
		}
	}
	return items, unavailable
}

// admit turns a draft into an order, if what it needs is still there.
func (b *batch) admit(p *placement, d draft, refusal error) (placed, error) {
	if earlier, used := b.keys[p.key]; used {
		if earlier.fingerprint != p.fingerprint {
			return placed{}, ErrKeyReused
		}
		return placed{earlier.order, true}, nil
	}
	switch {
	case refusal != nil:
		return placed{}, refusal
	case p.request.counter != nil:
	case b.carts[p.by.ID].Empty():
		return placed{}, ErrEmptyCart
	case b.unpaid[p.by.ID] >= b.shop.MaxOpenOrders:
		return placed{}, ErrTooManyOpen.With(b.unpaid[p.by.ID])
	}
	if err := b.stock.Take(&d.Number, d.needs); err != nil {
		return placed{}, err
	}
	if counter := p.request.counter; counter != nil {
		b.rungUp = append(b.rungUp, rungUp{d.Order, p.by, counter.CashTaken})
	} else {
		b.carts[p.by.ID].Clear()
		b.consumed[p.by.ID] = b.carts[p.by.ID]
	}
	b.orders = append(b.orders, d.Order)
	if p.key != "" {
		b.keys[p.key], b.newKeys = keyed{p.fingerprint, d.Order}, append(b.newKeys, p.key)
	}
	return placed{order: d.Order}, nil
}

func (s *Service) closeBatch(ctx context.Context, tx *db.Tx, b *batch) error {
	if err := s.parts.Carts.Save(ctx, tx, b.consumed); err != nil {
		return err
	}
	if err := s.parts.Orders.Insert(ctx, tx, b.orders); err != nil {
		return err
	}
	if err := b.stock.Write(ctx, tx); err != nil {
		return err
	}
	if err := b.sales.Write(ctx, tx); err != nil {
		return err
	}
	for _, sale := range b.rungUp {
		if err := s.sendToKitchen(ctx, tx, sale); err != nil {
			return err
		}
	}
	requests := make([]order.Request, len(b.newKeys))
	for i, key := range b.newKeys {
		requests[i] = order.Request{Key: key, Fingerprint: b.keys[key].fingerprint, OrderID: b.keys[key].order.ID, CreateTime: b.now}
	}
	return s.parts.Orders.RecordRequests(ctx, tx, requests)
}
