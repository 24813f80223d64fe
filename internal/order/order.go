// Package order holds orders, their states and timelines, and the daily totals that follow them.
package order

import (
	"database/sql/driver"
	"strconv"
	"strings"
	"time"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
)

// Refusals about orders.
var (
	ErrNotFound   = errs.New(errs.NotFound, "order.not_found", "订单不存在", "There is no such order.")
	ErrWrongState = errs.New(errs.Conflict, "order.wrong_state", "订单状态错误", "The order's state does not allow this.")
)

// Status is where an order is on its way.
type Status int

// The statuses. For pickup and table orders, Dispatched means ready.
const (
	Unpaid Status = iota + 1
	Waiting
	Accepted
	Dispatched
	Completed
	Cancelled
)

// Enum lists the statuses.
func (Status) Enum() []any { return []any{Unpaid, Waiting, Accepted, Dispatched, Completed, Cancelled} }

// Mode is how the food reaches the diner.
type Mode string

// The modes.
const (
	Delivery Mode = "delivery"
	Pickup   Mode = "pickup"
	Table    Mode = "table"
)

// Enum lists the modes.
func (Mode) Enum() []any { return []any{Delivery, Pickup, Table} }

// Channel is how the order was placed.
type Channel string

// The channels.
const (
	App       Channel = "app"
	Counter   Channel = "counter"
	FlashSale Channel = "flash"
)

// Enum lists the channels.
func (Channel) Enum() []any { return []any{App, Counter, FlashSale} }

// PayMethod is how the diner pays.
type PayMethod int

// The ways to pay. The number 2 is Alipay in sky-take-out, which no client sends.
const (
	Online   PayMethod = 1
	Handover PayMethod = 3
)

// Enum lists the ways to pay.
func (PayMethod) Enum() []any { return []any{Online, Handover} }

// PayStatus sums up an order's payments and refunds.
type PayStatus int

// The pay statuses. An order is Refunded once all of its amount is being returned.
const (
	NotPaid PayStatus = iota
	Paid
	Refunded
)

// Enum lists the pay statuses.
func (PayStatus) Enum() []any { return []any{NotPaid, Paid, Refunded} }

// Order is what a diner ordered. Its amount is its lines, packing and delivery.
type Order struct {
	ID           int64     `db:"id" json:"id"`
	Number       string    `db:"number" json:"number"`
	Status       Status    `db:"status" json:"status" doc:"1 unpaid, 2 awaiting acceptance, 3 accepted, 4 out for delivery or ready, 5 completed, 6 cancelled"`
	Mode         Mode      `db:"mode" json:"mode"`
	Channel      Channel   `db:"channel" json:"channel"`
	BusinessDay  clock.Day `db:"business_day" json:"businessDay"`
	PickupNumber int       `db:"pickup_number" json:"pickupNumber" doc:"Unique in the business day"`
	DinerID      int64     `db:"user_id" json:"userId" doc:"0 for a counter order"`
	DinerName    *string   `json:"userName" doc:"Always null; see consignee"`
	SaleID       int64     `db:"sale_id,omitzero" json:"saleId" doc:"The flash sale that was won, or 0"`

	Amount         money.Fen `db:"amount" json:"amount"`
	PackAmount     money.Fen `db:"pack_amount" json:"packAmount"`
	DeliveryFee    money.Fen `db:"delivery_fee,omitzero" json:"deliveryFee"`
	RefundedAmount money.Fen `db:"refunded_amount,omitzero" json:"refundedAmount"`
	PayMethod      PayMethod `db:"pay_method" json:"payMethod" doc:"1 online, 3 on handover"`
	PayStatus      PayStatus `db:"pay_status,omitzero" json:"payStatus" doc:"0 unpaid, 1 paid, 2 refunded in full"`
	PrepaidOnly    bool      `db:"prepaid_only,omitzero" json:"prepaidOnly" doc:"It cannot be paid on handover"`

	AddressID   int64      `db:"address_book_id,omitzero" json:"addressBookId"`
	Consignee   string     `db:"consignee,omitzero" json:"consignee"`
	Phone       text.Phone `db:"phone,omitzero" json:"phone"`
	Address     string     `db:"address,omitzero" json:"address"`
	Distance    int        `db:"distance,omitzero" json:"distance" doc:"Metres; 0 if unknown"`
	NeedsReview bool       `db:"needs_review,omitzero" json:"needsReview" doc:"The address has no point, so its distance is unchecked"`
	TableName   string     `db:"table_name,omitzero" json:"tableName"`

	Remark          string `db:"remark,omitzero" json:"remark"`
	TablewareNumber int    `db:"tableware_number,omitzero" json:"tablewareNumber"`
	TablewareStatus int    `db:"tableware_status,omitzero" json:"tablewareStatus" doc:"1 match the portions, 0 use tablewareNumber"`
	DeliveryStatus  int    `db:"delivery_status" json:"deliveryStatus" doc:"1 as soon as possible, 0 at a chosen time"`

	Slot          clock.Instant `db:"slot,omitzero" json:"slot" doc:"The booked time of an order placed ahead"`
	WantedTime    clock.Instant `json:"wantedTime" doc:"The slot, or a later time that the diner wished for. Null for as soon as possible"`
	EstimatedTime clock.Instant `db:"estimated_delivery_time" json:"estimatedDeliveryTime"`
	OrderTime     clock.Instant `db:"order_time" json:"orderTime" nullable:"false"`
	PayDeadline   clock.Instant `db:"pay_deadline" json:"payDeadline" nullable:"false"`
	CheckoutTime  clock.Instant `db:"checkout_time,omitzero" json:"checkoutTime" doc:"When it reached the shop"`
	DispatchTime  clock.Instant `db:"dispatch_time,omitzero" json:"dispatchTime"`
	DeliveryTime  clock.Instant `db:"delivery_time,omitzero" json:"deliveryTime"`
	CancelTime    clock.Instant `db:"cancel_time,omitzero" json:"cancelTime"`

	CancelReason    string        `db:"cancel_reason,omitzero" json:"cancelReason"`
	RejectionReason string        `db:"rejection_reason,omitzero" json:"rejectionReason"`
	Reminders       int           `db:"reminders,omitzero" json:"reminders"`
	RemindTime      clock.Instant `db:"remind_time,omitzero" json:"remindTime"`

	Lines   []Line `json:"orderDetailList"`
	Summary string `json:"orderDishes" doc:"name*count; for each line"`

	// counted is the turnover that the daily totals hold for this order.
	counted money.Fen
}

// Line is one item of an order, copied from the menu when it was placed.
type Line struct {
	OrderID   int64           `db:"order_id" json:"orderId"`
	Number    int             `db:"line_number" json:"id" doc:"From 1 within the order"`
	DishID    *int64          `db:"dish_id" json:"dishId"`
	SetmealID *int64          `db:"setmeal_id" json:"setmealId"`
	Name      string          `db:"name" json:"name"`
	Image     text.PictureURL `db:"image" json:"image"`
	Choice    *string         `db:"choice" json:"dishFlavor"`
	OptionIDs OptionIDs       `db:"option_ids" json:"optionIds"`
	UnitPrice money.Fen       `db:"unit_price" json:"amount" doc:"The unit price, with options"`
	Quantity  int             `db:"quantity" json:"number"`
	Refunded  int             `db:"refunded_quantity" json:"refundedNumber" doc:"How many were refunded by item"`
}

// OptionIDs are a line's chosen options.
type OptionIDs []int64

// Value stores the ids as a JSON array.
func (o OptionIDs) Value() (driver.Value, error) { return db.ToJSON(o) }

// Scan reads what Value stored.
func (o *OptionIDs) Scan(stored any) error { return db.FromJSON(stored, o) }

// Items counts the portions ordered, a set meal as one.
func (o *Order) Items() (count int) {
	for _, line := range o.Lines {
		count += line.Quantity
	}
	return count
}

// Subtotal is the price of the food alone.
func (o *Order) Subtotal() (sum money.Fen) {
	for _, line := range o.Lines {
		sum += line.UnitPrice.Times(line.Quantity)
	}
	return sum
}

// Refundable is what has been paid and not yet refunded.
func (o *Order) Refundable() money.Fen {
	if o.PayStatus == NotPaid {
		return 0
	}
	return o.Amount - o.RefundedAmount
}

// AddRefund notes in memory that more of the order's amount is being returned.
func (o *Order) AddRefund(amount money.Fen) {
	if o.RefundedAmount += amount; o.RefundedAmount == o.Amount {
		o.PayStatus = Refunded
	}
}

// Turnover is the one definition of what an order earns: its amount less its refunds, once completed.
func (o *Order) Turnover() money.Fen {
	if o.Status != Completed {
		return 0
	}
	return o.Amount - o.RefundedAmount
}

// asSoonAsPossible is how far ahead a wished time still means now: sky-take-out's app sends "now" as in an hour.
const asSoonAsPossible = 65 * time.Minute

// Wanted is the time for which the order was placed ahead, or 0.
func (o *Order) Wanted() clock.Instant {
	if o.Slot == 0 && o.DeliveryStatus == 0 && o.EstimatedTime.Sub(o.OrderTime) > asSoonAsPossible {
		return o.EstimatedTime
	}
	return o.Slot
}

func (o *Order) summarize() {
	o.WantedTime = o.Wanted()
	var summary strings.Builder
	for _, line := range o.Lines {
		summary.WriteString(line.Name + "*" + strconv.Itoa(line.Quantity) + ";")
	}
	o.Summary = summary.String()
}

var (
	orders = db.NewTable[Order]("orders", ErrNotFound)
	lines  = db.NewTable[Line]("order_lines", nil)
)
