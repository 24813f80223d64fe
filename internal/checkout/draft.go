package checkout

import (
	"cmp"
	"slices"
	"time"

	"kaifan/internal/address"
	"kaifan/internal/cart"
	"kaifan/internal/menu"
	"kaifan/internal/order"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
	"kaifan/internal/shop"
	"kaifan/internal/stock"
)

// Refusals of an order that cannot be placed as asked.
var (
	ErrEmptyCart    = errs.New(errs.Invalid, "order.empty_cart", "购物车数据为空，不能下单", "The cart is empty.")
	ErrNoAddress    = errs.New(errs.Invalid, "order.no_address", "用户地址为空，不能下单", "Choose one of your addresses.").At("addressBookId")
	ErrModeOff      = errs.New(errs.Conflict, "order.mode_off", "本店暂不提供%s", "%s orders are not taken now.").At("mode")
	ErrGuest        = errs.New(errs.Forbidden, "order.guest", "扫码点餐只能堂食，其他方式请先登录", "A guest can order only for a table. Log in for anything else.")
	ErrBelowMinimum = errs.New(errs.Invalid, "order.below_minimum", "满 %s 元起送，还差 %s 元", "Delivery starts at ¥%s; add ¥%s more.")
	ErrSlotFull     = errs.New(errs.Conflict, "order.slot_full", "该时间段已约满，请换一个时间", "That time is fully booked. Choose another.").At("slot")
	ErrPriceChanged = errs.New(errs.Conflict, "order.price_changed", "价格已变为 %s 元，请确认后再下单", "The total is now ¥%s. Check it and order again.").At("expectedAmount")
	ErrTooManyOpen  = errs.New(errs.Conflict, "order.too_many_open", "已有 %d 个未付款的订单，请先付款或取消", "You have %d unpaid orders. Pay for or cancel one first.")
	ErrKeyReused    = errs.New(errs.Conflict, "order.key_reused", "该 Idempotency-Key 已用于另一个订单", "That Idempotency-Key was used for a different order.").At("Idempotency-Key")
)

// Request says how a diner wants their food.
type Request struct {
	Mode      order.Mode    `json:"mode" validate:"omitempty,enum" doc:"delivery if absent" example:"delivery"`
	AddressID int64         `json:"addressBookId" doc:"Needed for delivery" example:"1"`
	TableCode string        `json:"tableCode" validate:"max=64" doc:"Needed at a table"`
	Slot      clock.Instant `json:"slot" doc:"One of the shop's slots, to order ahead"`
	Phone     text.Phone    `json:"phone" validate:"phone" doc:"To call about a pickup"`
	Remark    string        `json:"remark" validate:"max=200" example:"少放辣"`

	TablewareStatus int `json:"tablewareStatus" validate:"min=0,max=1"`
	TablewareNumber int `json:"tablewareNumber" validate:"min=0,max=999"`
	// sky-take-out's app sends a wished time that may lie in the past, so it binds nobody.
	WishedTime clock.Instant `json:"estimatedDeliveryTime" doc:"Shown to the shop if it lies ahead; never checked"`

	// counter is set when a clerk speaks for the diner.
	counter *CounterOrder
}

// item is a line that is about to be ordered.
type item struct {
	pick     menu.Pick
	quantity int
}

// draft is a priced order that has not been given stock or a number yet.
type draft struct {
	*order.Order
	needs []stock.Need
}

// drafter prices orders against one view of the shop.
type drafter struct {
	shop      *shop.Shop
	catalog   *menu.Catalog
	addresses map[int64]*address.Address
	now       clock.Instant
	payWithin time.Duration
}

// draft is the one pricing function, for quotes and orders of every channel. It prices as much as
// it can even when it refuses, so that a quote can show the figures beside the reason.
func (d *drafter) draft(by actor.Actor, channel order.Channel, request Request, items []item) (draft, error) {
	o := &order.Order{
		Status: order.Unpaid, Mode: cmp.Or(request.Mode, order.Delivery), Channel: channel, PayMethod: order.Online,
		Phone: request.Phone, Remark: request.Remark, Slot: request.Slot,
		TablewareStatus: request.TablewareStatus, TablewareNumber: request.TablewareNumber,
		OrderTime: d.now, PayDeadline: d.now.Add(d.payWithin), BusinessDay: d.shop.Calendar.Day(cmp.Or(request.Slot, d.now)),
		Lines: make([]order.Line, len(items)),
	}
	if by.Kind == actor.Diner {
		o.DinerID = by.ID
	}
	result := draft{Order: o}
	for i, it := range items {
		o.Lines[i] = lineOf(it)
		result.needs = append(result.needs, it.pick.Needs(o.BusinessDay, it.quantity)...)
	}
	if o.Mode != order.Table {
		o.PackAmount = d.shop.PackingFee.Times(o.Items())
	}
	timeErr, placeErr := d.schedule(&result, request), d.locate(o, request)
	o.Amount = o.Subtotal() + o.PackAmount + o.DeliveryFee
	return result, cmp.Or(timeErr, d.checkMode(by, o.Mode), placeErr, d.checkSize(o))
}

// Draft prices lines as an order placed at some moment, and stores nothing.
func Draft(rules *shop.Shop, at clock.Instant, request Request, to *address.Address, lines []cart.Line) (*order.Order, error) {
	items, unavailable := orderable(lines)
	d := drafter{shop: rules, now: at, addresses: map[int64]*address.Address{request.AddressID: to}}
	priced, err := d.draft(actor.Actor{Kind: actor.Diner, ID: to.DinerID}, order.App, request, items)
	return priced.Order, cmp.Or(unavailable, err)
}

func lineOf(it item) order.Line {
	line := order.Line{
		DishID: it.pick.DishID, SetmealID: it.pick.SetmealID, Name: it.pick.Name, Image: it.pick.Image,
		OptionIDs: it.pick.Choice.OptionIDs, UnitPrice: it.pick.UnitPrice, Quantity: it.quantity,
	}
	if it.pick.Choice.Label != "" {
		line.Choice = new(it.pick.Choice.Label)
	}
	return line
}

func offers(rules *shop.Shop, mode order.Mode) bool {
	return mode == order.Delivery && rules.Delivery || mode == order.Pickup && rules.Pickup || mode == order.Table && rules.DineIn
}

// Modes lists the modes that the shop offers.
func Modes(rules *shop.Shop) []order.Mode {
	return slices.DeleteFunc([]order.Mode{order.Delivery, order.Pickup, order.Table}, func(mode order.Mode) bool { return !offers(rules, mode) })
}

func (d *drafter) checkMode(by actor.Actor, mode order.Mode) error {
	switch {
	case by.Kind == actor.Staff:
	case !offers(d.shop, mode):
		return ErrModeOff.With(mode.Name())
	case by.Guest && mode != order.Table:
		return ErrGuest
	}
	return nil
}

func (d *drafter) schedule(result *draft, request Request) error {
	delivered := result.Mode == order.Delivery
	if request.Slot == 0 {
		result.DeliveryStatus, result.EstimatedTime = 1, d.now.Add(d.shop.Lead(delivered))
		if request.WishedTime > result.EstimatedTime {
			result.DeliveryStatus, result.EstimatedTime = 0, request.WishedTime
		}
		if result.Channel != order.Counter && !d.shop.OpenAt(d.now) {
			return shop.ErrClosed
		}
		return nil
	}
	result.EstimatedTime = request.Slot
	if !bookingRules(d.shop, result.Channel == order.Counter).CanBook(request.Slot, d.now, delivered) {
		return shop.ErrBadSlot
	}
	if d.shop.SlotCapacity > 0 {
		result.needs = append(result.needs, stock.Need{
			Key: stock.SlotKey(result.BusinessDay, request.Slot), Units: 1, Limit: d.shop.SlotCapacity,
			Short: func(int) *errs.Error { return ErrSlotFull },
		})
	}
	return nil
}

// bookingRules binds a clerk by the hours alone: the switch and a pause only turn diners away.
func bookingRules(rules *shop.Shop, byClerk bool) *shop.Shop {
	if byClerk {
		return rules.ByHours()
	}
	return rules
}

// locate sets where the food goes, and what that costs.
func (d *drafter) locate(o *order.Order, request Request) error {
	if request.counter != nil {
		return d.locateAsTold(o, request.counter)
	}
	switch o.Mode {
	case order.Table:
		table, err := d.shop.TableByCode(request.TableCode)
		o.TableName = table.Name
		return err
	case order.Delivery:
		a, missing := d.addresses[request.AddressID], error(nil)
		if a == nil || a.DinerID != o.DinerID {
			a, missing = &address.Address{}, ErrNoAddress
		}
		trip, err := d.shop.Trip(o.Subtotal(), a.Latitude, a.Longitude)
		o.AddressID, o.Consignee, o.Phone, o.Address = a.ID, a.Consignee, a.Phone, a.Line()
		o.DeliveryFee, o.Distance, o.NeedsReview = trip.Fee, trip.Distance, trip.Unmeasured
		return cmp.Or(missing, err)
	case order.Pickup:
	}
	return nil
}

func (d *drafter) checkSize(o *order.Order) error {
	if len(o.Lines) == 0 {
		return ErrEmptyCart
	}
	if short := d.shop.MinimumOrder - o.Subtotal(); short > 0 && o.Mode == order.Delivery && o.Channel == order.App {
		return ErrBelowMinimum.With(d.shop.MinimumOrder, short)
	}
	return nil
}

// paidFor is what count of a line cost the diner: the food and its packing.
func paidFor(o *order.Order, line *order.Line, count int) money.Fen {
	return (line.UnitPrice + o.PackAmount.Per(o.Items())).Times(count)
}
