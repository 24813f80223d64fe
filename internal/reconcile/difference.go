package reconcile

import (
	"context"
	"errors"

	"kaifan/internal/payment"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
)

// Kind says how a bill and the books differ.
type Kind string

// The kinds of difference.
const (
	// UnknownPayment and UnknownRefund are on the bill and not in the books.
	UnknownPayment Kind = "unknown_payment"
	UnknownRefund  Kind = "unknown_refund"
	// UnbilledPayment and UnbilledRefund are in the books and not on the bill.
	UnbilledPayment Kind = "unbilled_payment"
	UnbilledRefund  Kind = "unbilled_refund"
	WrongAmount     Kind = "wrong_amount"
	// RecoveredPayment was first heard of from the bill, and is now in the books.
	RecoveredPayment Kind = "recovered_payment"
	// FailedRefund is on the bill because it was accepted, but was not paid out under that number.
	FailedRefund Kind = "failed_refund"
)

// Enum lists the kinds.
func (Kind) Enum() []any {
	return []any{UnknownPayment, UnknownRefund, UnbilledPayment, UnbilledRefund, WrongAmount, RecoveredPayment, FailedRefund}
}

// Difference is one payment or refund on which a bill and the books disagree.
type Difference struct {
	Kind    Kind      `db:"kind" json:"kind"`
	Number  string    `db:"number" json:"number" doc:"The payment's or the refund's"`
	OrderID int64     `db:"order_id" json:"orderId" doc:"0 if it is not in the books"`
	Billed  money.Fen `json:"billed"`
	Booked  money.Fen `db:"amount" json:"booked"`
}

// compare looks a line up in the books. The difference has no kind if they agree.
func (s *Service) compare(ctx context.Context, l payment.BillLine) (Difference, error) {
	if l.IsRefund {
		return s.compareRefund(ctx, l)
	}
	p, err := s.payments.ByNumber(ctx, s.db, l.Number)
	d := Difference{Number: l.Number, OrderID: p.OrderID, Billed: l.Amount, Booked: p.Amount}
	switch {
	case errors.Is(err, payment.ErrNotFound):
		d.Kind = UnknownPayment
	case err != nil:
		return d, err
	case p.Amount != l.Amount:
		d.Kind = WrongAmount
	case p.State != payment.Done:
		d.Kind = RecoveredPayment
		return d, s.receive(ctx, l.Receipt)
	}
	return d, nil
}

func (s *Service) compareRefund(ctx context.Context, l payment.BillLine) (Difference, error) {
	r, err := s.payments.RefundByNumber(ctx, s.db, l.Number)
	d := Difference{Number: l.Number, OrderID: r.OrderID, Billed: l.Amount, Booked: r.Amount}
	switch {
	case errors.Is(err, payment.ErrNoRefund):
		d.Kind = UnknownRefund
	case err != nil:
		return d, err
	case r.Amount != l.Amount:
		d.Kind = WrongAmount
	case r.Number != l.Number || r.State == payment.Failed:
		d.Kind, d.Booked = FailedRefund, 0
	}
	return d, nil
}

// unbilled finds what the books hold for the bill's day and no bill lists. An earlier bill counts,
// because we may hear of a refund's acceptance a day late.
func (s *Service) unbilled(ctx context.Context, tx *db.Tx, bill Bill) (found Differences, err error) {
	err = tx.Select(ctx, &found, `SELECT ? AS kind, number, order_id, amount FROM payments p WHERE paid_time >= ? AND paid_time < ? AND method = ?
			AND NOT EXISTS (SELECT 1 FROM bill_lines WHERE number = p.number AND NOT is_refund)
		UNION ALL SELECT ?, number, order_id, amount FROM refunds r WHERE accept_time >= ? AND accept_time < ? AND NOT void
			AND NOT EXISTS (SELECT 1 FROM bill_lines WHERE number = r.number AND is_refund) ORDER BY number`,
		UnbilledPayment, bill.Begin, bill.End, s.biller.Method(), UnbilledRefund, bill.Begin, bill.End)
	return found, err
}
