package payment

import (
	"context"
	"errors"
	"time"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/money"
)

// ErrSpent is a provider's refusal to open a payment again under its number. Close it and make another.
var ErrSpent = errors.New("the payment's number cannot be used again")

// Provider moves money online. Every call may be repeated with the same numbers, and none is
// made inside a transaction.
type Provider interface {
	Method() Method
	// Prepay opens the payment at the provider.
	Prepay(ctx context.Context, p Payment, purchase Purchase) (Prepay, error)
	// Close makes the payment impossible to pay. If it has been paid, it returns the receipt.
	Close(ctx context.Context, p Payment) (*Receipt, error)
	// Refund asks for a refund, or how it is going.
	Refund(ctx context.Context, p Payment, r Refund) (RefundProgress, error)
}

// Purchase tells a provider what is being paid for, by whom and until when.
type Purchase struct {
	Description string
	// OpenID is empty for a diner who did not log in by code.
	OpenID   string
	Deadline clock.Instant
}

// Prepay is what the diner's app needs to pay.
type Prepay struct {
	Dialog Dialog
	// Receipt is set if the money has already been taken.
	Receipt *Receipt
}

// Dialog holds the arguments of wx.requestPayment.
type Dialog struct {
	TimeStamp string `json:"timeStamp"`
	Nonce     string `json:"nonceStr"`
	Package   string `json:"packageStr"`
	SignType  string `json:"signType"`
	Signature string `json:"paySign"`
}

// Receipt is a provider's word that it has taken money.
type Receipt struct {
	// Number is the payment's.
	Number    string
	Reference string
	Amount    money.Fen
	// Time is when the money was taken, if the provider says.
	Time clock.Instant
}

// RefundProgress is a provider's word on a refund.
type RefundProgress struct {
	State   State
	Failure string
	// AcceptTime is set once the provider holds the refund under its number.
	AcceptTime clock.Instant
	// Void marks a failure after which the provider will never pay under this number.
	Void bool
}

// RefundNotice is a provider's word on a refund, given unasked.
type RefundNotice struct {
	RefundProgress
	Number string
	Amount money.Fen
}

// Watcher is a provider that reports payments later, by callbacks that may be lost.
type Watcher interface {
	// Ask returns the payment's receipt, or nil if it has not been paid.
	Ask(ctx context.Context, p Payment) (*Receipt, error)
}

// Rationer is a provider that limits the refunds of one payment.
type Rationer interface {
	// RefundLimits returns the least time between two refunds, and how many there may be.
	RefundLimits() (spacing time.Duration, most int)
}

// Shipper is a provider that may hold money back until it is told that the goods have left.
type Shipper interface {
	ReportShipping(ctx context.Context, p Payment, shipment Shipment) error
}

// Shipment says what has left for whom.
type Shipment struct {
	Purchase
	// Delivered is false for food that the diner collects or eats in.
	Delivered bool
}

// Biller is a provider that publishes what it took and gave back each day.
type Biller interface {
	Method() Method
	// BillDays says how the provider cuts time into days, and which of them have a bill by now.
	BillDays() (calendar clock.Calendar, oldest, latest clock.Day)
	Bill(ctx context.Context, day clock.Day) ([]BillLine, error)
}

// BillLine is a payment that was made, or a refund that was accepted.
type BillLine struct {
	// Receipt holds the refund's number and amount if IsRefund.
	Receipt
	IsRefund bool
	// Fee is negative where a refund returns it.
	Fee money.Fen
}
