// Package payment records the money taken for orders and the money given back. These rows, not an
// order's status, say what has been paid. Callers hold the order's lock, which covers its rows here.
package payment

import (
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
)

// Refusals about payments.
var (
	ErrNotFound        = errs.New(errs.NotFound, "payment.not_found", "支付记录不存在", "There is no such payment.")
	ErrNoRefund        = errs.New(errs.NotFound, "refund.not_found", "退款记录不存在", "There is no such refund.")
	ErrNotFailed       = errs.New(errs.Conflict, "refund.not_failed", "只有失败的退款才能重试", "Only a failed refund can be tried again.")
	ErrWrongAmount     = errs.New(errs.Invalid, "payment.wrong_amount", "支付金额与订单不符", "The amount paid is not the amount asked for.")
	ErrTooManyRefunds  = errs.New(errs.Conflict, "refund.too_many", "一笔支付最多退款 %d 次，最后一次需退还全部余额", "A payment can be refunded %d times, so this refund must be all that is left.")
	ErrNoPayer         = errs.New(errs.Invalid, "payment.needs_wechat", "请在微信小程序中用微信登录后支付", "To pay online, log in with WeChat in the mini-program.").At("payMethod")
	ErrProviderFailure = errs.New(errs.Unavailable, "payment.provider_failed", "支付服务暂时不可用，请稍后再试", "The payment service is unavailable. Try again.")
)

// Method is how money moved.
type Method string

// The methods.
const (
	Cash   Method = "cash"
	WeChat Method = "wechat"
	Demo   Method = "demo"
)

// Enum lists the methods.
func (Method) Enum() []any { return []any{Cash, WeChat, Demo} }

// State is how far a payment or refund has come.
type State string

// The states. Only a payment is Closed, and only a refund Failed.
const (
	Pending State = "pending"
	Done    State = "done"
	Closed  State = "closed"
	Failed  State = "failed"
)

// Enum lists the states.
func (State) Enum() []any { return []any{Pending, Done, Closed, Failed} }

// Payment is one attempt to take an order's whole amount.
type Payment struct {
	ID      int64     `db:"id" json:"id"`
	Number  string    `db:"number" json:"number"`
	OrderID int64     `db:"order_id" json:"orderId"`
	Method  Method    `db:"method" json:"method"`
	State   State     `db:"state" json:"state"`
	Amount  money.Fen `db:"amount" json:"amount"`
	// Surplus payments, and their refunds, are no part of the order's figures.
	Surplus      bool          `db:"surplus" json:"surplus" doc:"It arrived when the order was already paid"`
	Reference    string        `db:"reference" json:"reference" doc:"The provider's id for it"`
	EmployeeID   int64         `db:"employee_id" json:"employeeId" doc:"Who took the cash"`
	EmployeeName string        `db:"employee_name" json:"employeeName"`
	CreateTime   clock.Instant `db:"create_time" json:"createTime" nullable:"false"`
	PaidTime     clock.Instant `db:"paid_time" json:"paidTime"`
	// RefundTime is when a Rationer was last asked for a refund of it.
	RefundTime clock.Instant `db:"refund_time" json:"-"`
}

// Refund is money owed back on a payment. A failed one is still owed.
type Refund struct {
	ID           int64         `db:"id" json:"id"`
	Number       string        `db:"number" json:"number"`
	OrderID      int64         `db:"order_id" json:"orderId"`
	PaymentID    int64         `db:"payment_id" json:"paymentId"`
	State        State         `db:"state" json:"state"`
	Amount       money.Fen     `db:"amount" json:"amount"`
	Reason       string        `db:"reason" json:"reason"`
	Failure      string        `db:"failure" json:"failure" doc:"Why it failed, or why it is still pending"`
	EmployeeID   int64         `db:"employee_id" json:"employeeId"`
	EmployeeName string        `db:"employee_name" json:"employeeName"`
	CreateTime   clock.Instant `db:"create_time" json:"createTime" nullable:"false"`
	DoneTime     clock.Instant `db:"done_time" json:"doneTime"`

	// AcceptTime and Void are the provider's word on the present number. See RefundProgress.
	AcceptTime clock.Instant `db:"accept_time" json:"-"`
	Void       bool          `db:"void" json:"-"`
	// Restored tells a provider that the refund came from a backup, and may have been sent since.
	Restored bool `db:"-" json:"-"`
}

var (
	payments = db.NewTable[Payment]("payments", ErrNotFound)
	refunds  = db.NewTable[Refund]("refunds", ErrNoRefund)
)
