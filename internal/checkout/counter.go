package checkout

import (
	"cmp"
	"context"
	"slices"

	"kaifan/internal/cart"
	"kaifan/internal/order"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
	"kaifan/internal/shop"
)

// Basket is all that decides the price of a counter order. The shop's switch, modes and minimum
// order say what diners may order by themselves, and do not bind a clerk. Its hours bind only a slot.
type Basket struct {
	Mode     order.Mode       `json:"mode" validate:"required,enum" example:"pickup"`
	Items    []cart.Selection `json:"items" validate:"max=100,dive"`
	Distance int              `json:"distance" validate:"min=0,max=1000000" doc:"Metres, as the clerk reckons a delivery. It picks the band; 0 takes the furthest"`
	Slot     clock.Instant    `json:"slot" doc:"One of the shop's slots, to order ahead"`
}

// CounterOrder is what a clerk rings up for somebody in the shop or on the phone.
type CounterOrder struct {
	Basket
	TableID   int64      `json:"tableId" doc:"For a table order. Without it the diner is called by number"`
	Consignee string     `json:"consignee" validate:"max=50" example:"王先生"`
	Phone     text.Phone `json:"phone" validate:"phone" doc:"Needed for delivery"`
	Address   string     `json:"address" validate:"max=300" doc:"Needed for delivery"`
	Remark    string     `json:"remark" validate:"max=200" example:"少放辣"`
	CashTaken bool       `json:"cashTaken" doc:"The clerk has the money. Otherwise it is collected on handover"`
	Guards
}

// RingUp places a counter order, records its cash and accepts it, all in one transaction.
func (s *Service) RingUp(ctx context.Context, in CounterOrder) (Submitted, error) {
	if len(in.Items) == 0 {
		return Submitted{}, check.Field("items", check.Required)
	}
	if err := check.Present(in, "phone", "address"); err != nil && in.Mode == order.Delivery {
		return Submitted{}, err
	}
	return s.submit(ctx, in.request(), in.Guards, in)
}

// QuoteBasket prices a basket as RingUp would, and changes nothing.
func (s *Service) QuoteBasket(ctx context.Context, basket Basket) (Quote, error) {
	d, err := s.newDrafter(ctx, s.parts.DB, s.parts.DB.Now())
	if err != nil {
		return Quote{}, err
	}
	lines, unavailable := d.scan(basket.Items)
	return s.quote(ctx, &d, order.Counter, (&CounterOrder{Basket: basket}).request(), lines, unavailable)
}

func (in *CounterOrder) request() Request {
	return Request{Mode: in.Mode, Slot: in.Slot, Phone: in.Phone, Remark: in.Remark, TablewareStatus: 1, counter: in}
}

// scan prices selections as a cart would hold them, and says why the first that it left out cannot be ordered.
func (d *drafter) scan(selections []cart.Selection) (lines []cart.Line, unavailable error) {
	var c cart.Cart
	for _, selection := range selections {
		unavailable = cmp.Or(unavailable, c.Add(d.catalog, selection, d.now))
	}
	return c.Lines(d.catalog), unavailable
}

// locateAsTold is locate for a counter order, whose diner has neither an address book nor a table's code.
func (d *drafter) locateAsTold(o *order.Order, told *CounterOrder) error {
	o.Consignee = told.Consignee
	switch {
	case o.Mode == order.Table && told.TableID != 0:
		at := slices.IndexFunc(d.shop.Tables, func(table shop.Table) bool { return table.ID == told.TableID })
		if at < 0 {
			return shop.ErrNoTable.At("tableId")
		}
		o.TableName = d.shop.Tables[at].Name
	case o.Mode == order.Delivery:
		trip, err := d.shop.TripOver(o.Subtotal(), told.Distance, told.Distance > 0)
		o.Address, o.DeliveryFee, o.Distance = told.Address, trip.Fee, trip.Distance
		if err != nil {
			return errs.Of(err).At("distance")
		}
	}
	return nil
}

// rungUp is a counter order of the batch, which goes on to the kitchen once it is stored.
type rungUp struct {
	order     *order.Order
	clerk     actor.Actor
	cashTaken bool
}

func (s *Service) sendToKitchen(ctx context.Context, tx *db.Tx, sale rungUp) (err error) {
	ctx, o := actor.With(ctx, &sale.clerk), sale.order
	o.PayMethod = order.Handover
	if sale.cashTaken {
		err = s.takeCash(ctx, tx, o, order.Pay)
	} else {
		err = s.parts.Orders.Apply(ctx, tx, o, order.PayOnHandover, "")
	}
	if err != nil {
		return err
	}
	return s.accept(ctx, tx, o)
}
