package checkout

import (
	"context"

	"kaifan/internal/diner"
	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
)

// Refusals about paying.
var (
	ErrAlreadyPaid = errs.New(errs.Conflict, "order.already_paid", "该订单已支付", "The order is already paid.")
	ErrExpired     = errs.New(errs.Conflict, "order.expired", "订单已超时，请重新下单", "The time to pay has run out. Order again.")
	ErrNoOnline    = errs.New(errs.Invalid, "payment.online_off", "本店未开通在线支付，请选择当面付款", "This shop takes no online payment. Pay on handover.").At("payMethod")
	ErrNoHandover  = errs.New(errs.Invalid, "payment.handover_off", "该订单需要在线支付", "This order must be paid online.").At("payMethod")
)

const (
	lateMoneyReason    = "订单已取消，款项退回"
	surplusMoneyReason = "重复支付，款项退回"
)

// PayInput chooses how to pay for an order.
type PayInput struct {
	Number string          `json:"orderNumber" validate:"required,max=64"`
	Method order.PayMethod `json:"payMethod" validate:"omitempty,enum" doc:"1 online, the default; 3 on handover" example:"1"`
}

// Paying tells the diner's app what to do next.
type Paying struct {
	payment.Dialog
	Paid bool `json:"paid" doc:"The order is paid, so there is no dialog to open"`
}

// Pay starts an online payment, or sends the order to the shop to be paid on handover.
func (s *Service) Pay(ctx context.Context, in PayInput) (Paying, error) {
	o, err := s.parts.Orders.ByNumber(ctx, in.Number)
	if o, err = visible(ctx, o, err); err != nil {
		return Paying{}, err
	}
	switch {
	case o.Amount == 0:
		return Paying{Paid: true}, s.withPayable(ctx, o.ID, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
			o.PayStatus = order.Paid
			return s.release(ctx, tx, o, order.Pay)
		})
	case in.Method == order.Handover:
		return Paying{}, s.withPayable(ctx, o.ID, s.chooseHandover)
	}
	return s.payOnline(ctx, o)
}

func (s *Service) withPayable(ctx context.Context, id int64, work func(context.Context, *db.Tx, *order.Order) error) error {
	return s.withOrder(ctx, id, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		switch {
		case o.PayStatus == order.Paid:
			return ErrAlreadyPaid
		case o.Status != order.Unpaid:
			return order.ErrWrongState
		case tx.Now() >= o.PayDeadline:
			return ErrExpired
		}
		return work(ctx, tx, o)
	})
}

func (s *Service) chooseHandover(ctx context.Context, tx *db.Tx, o *order.Order) error {
	if err := s.parts.DB.Sync(ctx, tx); err != nil {
		return err
	}
	rules, err := s.parts.Shop.Read(ctx, tx)
	if err != nil {
		return err
	}
	if s.parts.Payments.Provider() != nil && (o.PrepaidOnly || !rules.PayOnHandover) {
		return ErrNoHandover
	}
	blocked, err := s.parts.Diners.Blocked(ctx, tx)
	if err != nil {
		return err
	}
	if blocked[o.DinerID] {
		return diner.ErrBlocked
	}
	if err := s.parts.Payments.QueueClose(ctx, tx, o.ID); err != nil {
		return err
	}
	o.PayMethod = order.Handover
	return s.release(ctx, tx, o, order.PayOnHandover)
}

// Receive records money that a provider has taken. It pays a live, unpaid order, and is refunded
// otherwise. Receiving it again changes nothing.
func (s *Service) Receive(ctx context.Context, receipt payment.Receipt) error {
	intent, err := s.parts.Payments.ByNumber(ctx, s.parts.DB, receipt.Number)
	if err != nil {
		return err
	}
	if receipt.Amount != intent.Amount {
		return payment.ErrWrongAmount
	}
	return s.withOrder(ctx, intent.OrderID, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		p, err := s.parts.Payments.ByNumber(ctx, tx, receipt.Number)
		if err != nil || p.State == payment.Done {
			return err
		}
		if err := s.parts.Payments.Confirm(ctx, tx, &p, receipt, o.PayStatus != order.NotPaid); err != nil {
			return err
		}
		if p.Surplus {
			return s.parts.Payments.Refund(asSystem(ctx), tx, p, p.Amount, surplusMoneyReason)
		}
		if err := s.parts.Payments.QueueClose(ctx, tx, o.ID); err != nil {
			return err
		}
		o.PayStatus, o.PayMethod = order.Paid, order.Online
		if o.Status == order.Unpaid {
			return s.release(ctx, tx, o, order.Pay)
		}
		if o.Status != order.Cancelled {
			if err := s.parts.Orders.Apply(ctx, tx, o, order.Collect, string(p.Method)); err != nil {
				return err
			}
			return s.queueShipping(ctx, tx, o)
		}
		if err := s.giveBack(asSystem(ctx), tx, o, o.Amount, lateMoneyReason); err != nil {
			return err
		}
		return s.parts.Orders.Apply(asSystem(ctx), tx, o, order.Refund, lateMoneyReason)
	})
}

// release sends an order to the shop, and accepts it there if the shop has chosen so. An order
// that nobody has paid for is accepted that way only from a diner who has paid before.
func (s *Service) release(ctx context.Context, tx *db.Tx, o *order.Order, action order.Action) error {
	if err := s.parts.Orders.Apply(ctx, tx, o, action, ""); err != nil {
		return err
	}
	rules, err := s.parts.Shop.Read(ctx, tx)
	if err != nil || !rules.AutoAccept || o.NeedsReview {
		return err
	}
	if o.PayStatus == order.NotPaid {
		if regular, err := s.parts.Orders.IsRegular(ctx, tx, o.DinerID); !regular || err != nil {
			return err
		}
	}
	return s.accept(asSystem(ctx), tx, o)
}
