package dayclose

import (
	"database/sql/driver"

	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
)

// MaxListed bounds each list of a day's figures. Counts and sums cover everything.
const MaxListed = 1000

// Figures are the money that moved on a business day, and how it leads to that day's turnover.
type Figures struct {
	Total      Flow   `json:"total"`
	Cash       Flow   `json:"cash"`
	ByMethod   []Part `json:"byMethod"`
	ByMode     []Part `json:"byMode"`
	ByChannel  []Part `json:"byChannel"`
	ByEmployee []Part `json:"cashByEmployee" doc:"Cash alone, by the name of who took or returned it"`

	Refunds     []Refund  `json:"refunds" doc:"The first 1,000"`
	RefundsOwed money.Fen `json:"refundsOwed" doc:"The part of total.refunded that has yet to reach the diners"`

	Open      []OpenOrder `json:"openOrders" doc:"The first 1,000 unfinished orders of this day or earlier"`
	OpenCount int         `json:"openCount"`

	Bridge      []Step    `json:"bridge" doc:"total.net and these amounts add up to turnover"`
	Turnover    money.Fen `json:"turnover" doc:"As the reports have it"`
	Unexplained money.Fen `json:"unexplained" doc:"What the bridge lacks. It is 0 unless the books are damaged"`
}

// Value stores the figures as one document.
func (f Figures) Value() (driver.Value, error) { return db.ToJSON(f) }

// Scan reads what Value stored.
func (f *Figures) Scan(stored any) error { return db.FromJSON(stored, f) }

// Flow is money in and out.
type Flow struct {
	Payments int       `json:"payments"`
	Received money.Fen `json:"received"`
	Refunds  int       `json:"refunds"`
	Refunded money.Fen `json:"refunded"`
	Net      money.Fen `json:"net"`
}

// add counts payments, or refunds as a negative amount.
func (f *Flow) add(count int, amount money.Fen) {
	if f.Net += amount; amount > 0 {
		f.Payments, f.Received = f.Payments+count, f.Received+amount
	} else {
		f.Refunds, f.Refunded = f.Refunds+count, f.Refunded-amount
	}
}

// Part is the flow of one method, mode, channel or employee.
type Part struct {
	Key string `json:"key"`
	Flow
}

// Subject names an order as it stood when the figures were read.
type Subject struct {
	OrderID      int64        `json:"orderId"`
	Number       string       `json:"orderNumber"`
	Day          clock.Day    `json:"businessDay"`
	PickupNumber int          `json:"pickupNumber"`
	Status       order.Status `json:"status"`
}

// Refund is money given back on the day.
type Refund struct {
	Subject
	Time         clock.Instant  `json:"time" nullable:"false"`
	Method       payment.Method `json:"method"`
	Amount       money.Fen      `json:"amount"`
	Owed         bool           `json:"owed" doc:"It is pending, or has failed"`
	Reason       string         `json:"reason"`
	EmployeeName string         `json:"employeeName"`
}

// OpenOrder is neither completed nor cancelled.
type OpenOrder struct {
	Subject
	Amount money.Fen `json:"amount"`
	Paid   bool      `json:"paid"`
}

// Cause is why money moved and turnover differ.
type Cause string

// The causes, in the bridge's order.
const (
	// StillOpen is the day's money for its orders that are not completed.
	StillOpen Cause = "open"
	// Cancelled is the day's money for its cancelled orders.
	Cancelled Cause = "cancelled"
	// OtherDaysOrder is the day's money for orders of an earlier or later day.
	OtherDaysOrder Cause = "other_days_order"
	// Surplus is second payments and their refunds.
	Surplus Cause = "surplus"
	// Uncollected is the day's completed orders that nobody has paid for.
	Uncollected Cause = "uncollected"
	// MovedOtherDay is what other days took or refunded for the day's completed orders.
	MovedOtherDay Cause = "moved_other_day"
)

// Enum lists the causes.
func (Cause) Enum() []any {
	return []any{StillOpen, Cancelled, OtherDaysOrder, Surplus, Uncollected, MovedOtherDay}
}

// Step is what one cause adds on the way from the money moved to the turnover.
type Step struct {
	Cause  Cause     `json:"cause"`
	Amount money.Fen `json:"amount"`
	Orders int       `json:"orders"`
	Items  []Item    `json:"items" doc:"The first 1,000"`
}

// Item is one order's share of a step. It is 0 where a payment and its refund cancel out.
type Item struct {
	Subject
	Received money.Fen `json:"received"`
	Refunded money.Fen `json:"refunded"`
	Amount   money.Fen `json:"amount"`
}
