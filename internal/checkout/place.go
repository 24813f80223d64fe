package checkout

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"kaifan/internal/cart"
	"kaifan/internal/menu"
	"kaifan/internal/order"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/stock"
)

// Submission orders what is in the cart. The server prices it; an amount from the client is ignored.
type Submission struct {
	Request
	Guards
}

// Guards keep an order from being placed at a price that nobody saw, or twice.
type Guards struct {
	ExpectedAmount *money.Fen `json:"expectedAmount" doc:"If the total is not this, nothing is ordered"`
	Key            string     `header:"Idempotency-Key" json:"-" validate:"max=128" doc:"A repeat with the same key returns the same order"`
}

// Submitted is a new order.
type Submitted struct {
	ID           int64         `json:"id"`
	Number       string        `json:"orderNumber"`
	Amount       money.Fen     `json:"orderAmount"`
	Time         clock.Instant `json:"orderTime" nullable:"false"`
	PayDeadline  clock.Instant `json:"payDeadline" nullable:"false"`
	PickupNumber int           `json:"pickupNumber"`
}

// Submit turns the diner's cart into an unpaid order.
func (s *Service) Submit(ctx context.Context, in Submission) (Submitted, error) {
	return s.submit(ctx, in.Request, in.Guards, in)
}

// submit places the context's actor's order. A repeat of its key must come with the same body.
func (s *Service) submit(ctx context.Context, request Request, guards Guards, body any) (Submitted, error) {
	p := placement{by: actor.From(ctx), request: request, expected: guards.ExpectedAmount}
	if guards.Key != "" {
		encoded, err := json.Marshal(body)
		if err != nil {
			return Submitted{}, err
		}
		holder := p.by.ID
		if request.counter != nil {
			holder = 0 // A till's bill outlives a sign-out, so its key is the shop's.
		}
		p.key, p.fingerprint = fmt.Sprintf("%s:%d:%s", p.by.Kind, holder, guards.Key), fmt.Sprintf("%x", sha256.Sum256(encoded))
	}
	o, err := s.place(ctx, p)
	if err != nil {
		return Submitted{}, err
	}
	return Submitted{ID: o.ID, Number: o.Number, Amount: o.Amount, Time: o.OrderTime, PayDeadline: o.PayDeadline, PickupNumber: o.PickupNumber}, nil
}

func (s *Service) place(ctx context.Context, p placement) (*order.Order, error) {
	result, err := s.writer.Do(ctx, p)
	switch {
	case errors.Is(err, db.ErrUnknownOutcome) && result.order != nil:
		if stored, lookupErr := s.parts.Orders.ByNumber(ctx, result.order.Number); lookupErr == nil && stored.DinerID == result.order.DinerID {
			return stored, nil
		}
	case err == nil && result.repeat:
		return s.parts.Orders.Get(ctx, result.order.ID)
	}
	return result.order, err
}

// newDrafter first reads the versions of the shop and the menu, so prices are SQL's and not a cache's.
func (s *Service) newDrafter(ctx context.Context, q db.Querier, now clock.Instant) (d drafter, err error) {
	d = drafter{now: now, payWithin: s.parts.PayWithin}
	if err := s.parts.DB.Sync(ctx, q); err != nil {
		return d, err
	}
	if d.shop, err = s.parts.Shop.Read(ctx, q); err != nil {
		return d, err
	}
	d.catalog, err = s.parts.Menu.Catalog(ctx, q)
	return d, err
}

// Quote is what submitting the cart would cost now.
type Quote struct {
	Lines         []cart.Line   `json:"lines" doc:"One with a problem is left out of the figures"`
	Subtotal      money.Fen     `json:"subtotal"`
	PackAmount    money.Fen     `json:"packAmount"`
	DeliveryFee   money.Fen     `json:"deliveryFee"`
	Amount        money.Fen     `json:"amount"`
	Distance      int           `json:"distance" doc:"Metres; 0 if unknown"`
	EstimatedTime clock.Instant `json:"estimatedDeliveryTime" nullable:"false"`
	Problem       *errs.Problem `json:"problem" doc:"Why submitting would be refused"`
}

// Quote prices the diner's cart as Submit would, and changes nothing.
func (s *Service) Quote(ctx context.Context, request Request) (Quote, error) {
	c, err := s.parts.Carts.Get(ctx)
	if err != nil {
		return Quote{}, err
	}
	d, err := s.newDrafter(ctx, s.parts.DB, s.parts.DB.Now())
	if err != nil {
		return Quote{}, err
	}
	if d.addresses, err = s.parts.Addresses.ByID(ctx, s.parts.DB, []int64{request.AddressID}); err != nil {
		return Quote{}, err
	}
	return s.quote(ctx, &d, order.App, request, c.Lines(d.catalog), nil)
}

// quote prices lines. missing says why some never became lines.
func (s *Service) quote(ctx context.Context, d *drafter, channel order.Channel, request Request, lines []cart.Line, missing error) (Quote, error) {
	items, unavailable := orderable(lines)
	priced, refusal := d.draft(actor.From(ctx), channel, request, items)
	used, err := stock.Read(ctx, s.parts.DB, priced.BusinessDay)
	return Quote{
		Lines: lines, Subtotal: priced.Subtotal(), PackAmount: priced.PackAmount, DeliveryFee: priced.DeliveryFee,
		Amount: priced.Amount, Distance: priced.Distance, EstimatedTime: priced.EstimatedTime,
		Problem: errs.ProblemOf(cmp.Or(missing, unavailable, refusal, used.Check(priced.needs))),
	}, err
}

// Slot is a time for which an order can be placed ahead.
type Slot struct {
	Time clock.Instant `json:"time" nullable:"false"`
	Full bool          `json:"full"`
}

// SlotQuery asks for the slots of one mode.
type SlotQuery struct {
	Mode order.Mode `query:"mode" validate:"omitempty,enum"`
}

// Slots lists the times that the caller can book now.
func (s *Service) Slots(ctx context.Context, q SlotQuery) ([]Slot, error) {
	rules, err := s.parts.Shop.Get(ctx)
	if err != nil {
		return nil, err
	}
	now := s.parts.DB.Now()
	days := make([]clock.Day, rules.OrderAheadDays)
	for i := range days {
		days[i] = rules.Calendar.Day(now).Add(i)
	}
	used, err := stock.Read(ctx, s.parts.DB, days...)
	var slots []Slot
	for _, at := range bookingRules(rules, actor.From(ctx).Kind == actor.Staff).Slots(now, cmp.Or(q.Mode, order.Delivery) == order.Delivery) {
		left := used.Left(stock.SlotKey(rules.Calendar.Day(at), at), rules.SlotCapacity)
		slots = append(slots, Slot{Time: at, Full: rules.SlotCapacity > 0 && left == 0})
	}
	return slots, err
}

// Repeated says what "order again" could not put in the cart.
type Repeated struct {
	Skipped []Skipped `json:"skipped"`
}

// Skipped is a line of an old order that cannot be ordered now.
type Skipped struct {
	Name    string       `json:"name"`
	Problem errs.Problem `json:"problem"`
}

// Repeat adds an old order's lines to the cart at today's prices, leaving out what is gone.
func (s *Service) Repeat(ctx context.Context, id int64) (repeated Repeated, err error) {
	o, err := s.get(ctx, id)
	if err != nil {
		return repeated, err
	}
	selections := make([]cart.Selection, len(o.Lines))
	for i, line := range o.Lines {
		selections[i] = cart.Selection{Ref: menu.Ref{DishID: line.DishID, SetmealID: line.SetmealID}, OptionIDs: line.OptionIDs, Number: &line.Quantity}
	}
	refusals, err := s.parts.Carts.AddAvailable(ctx, selections)
	for i, refusal := range refusals {
		if refusal != nil {
			repeated.Skipped = append(repeated.Skipped, Skipped{o.Lines[i].Name, *errs.ProblemOf(refusal)})
		}
	}
	return repeated, err
}
