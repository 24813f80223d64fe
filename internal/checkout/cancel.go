package checkout

import (
	"cmp"
	"context"
	"fmt"

	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/trail"
	"kaifan/internal/stock"
)

// Refusals about cancelling and refunding.
var (
	ErrNeedsManager  = errs.New(errs.Forbidden, "order.needs_manager", "已收现金或已完成的订单需要店长取消", "Only a manager can cancel an order that is completed or was paid in cash.")
	ErrAskTheShop    = errs.New(errs.Conflict, "order.paid_in_cash", "已付现金的订单请联系商家取消", "Ask the shop to cancel an order that was paid in cash.")
	ErrNothingToGive = errs.New(errs.Conflict, "refund.nothing_left", "该订单没有可退的款项", "Nothing is left to refund on this order.")

	tooManyRefunded = errs.Rule("超过了可退的份数", "is more than is left to refund")
)

// Cancellation is the staff's cancelling of an order.
type Cancellation struct {
	ID      int64  `json:"id" validate:"required"`
	Reason  string `json:"cancelReason" validate:"max=200" example:"顾客电话取消"`
	Restock bool   `json:"restock" doc:"Return the portions of an order that was already accepted"`
}

// Rejection turns a waiting order down.
type Rejection struct {
	ID     int64  `json:"id" validate:"required"`
	Reason string `json:"rejectionReason" validate:"max=200" example:"菜品已售完"`
}

// Cancel ends an order in any live status, and refunds what was paid.
func (s *Service) Cancel(ctx context.Context, in Cancellation) error {
	return s.withOrder(ctx, in.ID, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		return s.cancel(ctx, tx, o, order.Cancel, cmp.Or(in.Reason, "商家取消"), in.Restock)
	})
}

// Reject ends an order that is waiting to be accepted.
func (s *Service) Reject(ctx context.Context, in Rejection) error {
	return s.withOrder(ctx, in.ID, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		o.RejectionReason = cmp.Or(in.Reason, "商家拒单")
		return s.cancel(ctx, tx, o, order.Reject, o.RejectionReason, false)
	})
}

// Withdraw lets a diner cancel their order until the shop accepts it.
func (s *Service) Withdraw(ctx context.Context, id int64) error {
	return s.withOrder(ctx, id, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		return s.cancel(ctx, tx, o, order.Withdraw, "用户取消", false)
	})
}

// cancel is every way that an order ends early. Stock returns by itself only before acceptance.
func (s *Service) cancel(ctx context.Context, tx *db.Tx, o *order.Order, action order.Action, reason string, restock bool) error {
	if err := o.Allows(action); err != nil {
		return err
	}
	if err := s.mayCancel(ctx, tx, o); err != nil {
		return err
	}
	refund := o.Refundable()
	if err := s.giveBack(ctx, tx, o, refund, reason); err != nil {
		return err
	}
	if err := s.parts.Payments.QueueClose(ctx, tx, o.ID); err != nil {
		return err
	}
	if restock || o.Status == order.Unpaid || o.Status == order.Waiting {
		if err := s.releaseWin(ctx, tx, o); err != nil {
			return err
		}
		if err := stock.Return(ctx, tx, o.Number); err != nil {
			return err
		}
	}
	if actor.From(ctx).Kind == actor.Staff {
		if err := trail.Record(ctx, tx, "order.cancel", o.Number, refundNote(refund, reason)); err != nil {
			return err
		}
	}
	o.CancelReason = reason
	inKitchen := o.Status == order.Accepted || o.Status == order.Dispatched
	if err := s.parts.Orders.Apply(ctx, tx, o, action, reason); err != nil || !inKitchen {
		return err
	}
	return s.queueTicket(ctx, tx, o)
}

// mayCancel leaves to a manager what takes money out of the till or off the day's turnover.
func (s *Service) mayCancel(ctx context.Context, tx *db.Tx, o *order.Order) error {
	by := actor.From(ctx)
	if by.Role.AtLeast(actor.Manager) {
		return nil
	}
	inCash := false
	if o.Refundable() > 0 {
		p, err := s.parts.Payments.Settling(ctx, tx, o.ID)
		if err != nil {
			return err
		}
		inCash = p.Method == payment.Cash
	}
	switch {
	case !inCash && o.Status != order.Completed:
		return nil
	case by.Kind == actor.Staff:
		return ErrNeedsManager
	}
	return ErrAskTheShop
}

// giveBack refunds part of what was paid. The caller then saves the order by applying an action.
func (s *Service) giveBack(ctx context.Context, tx *db.Tx, o *order.Order, amount money.Fen, reason string) error {
	if amount == 0 {
		return nil
	}
	p, err := s.parts.Payments.Settling(ctx, tx, o.ID)
	if err != nil {
		return err
	}
	o.AddRefund(amount)
	return s.parts.Payments.Refund(ctx, tx, p, amount, reason)
}

func refundNote(amount money.Fen, reason string) string {
	if amount == 0 {
		return reason
	}
	return fmt.Sprintf("¥%s %s", amount, reason)
}

// RefundInput gives money back without cancelling the order.
type RefundInput struct {
	ID     int64        `json:"id" validate:"required"`
	Items  []RefundItem `json:"items" validate:"omitnil,min=1,max=100,dive" doc:"Each with its packing. If absent, all that is left"`
	Reason string       `json:"reason" validate:"required,max=200" example:"少送一份"`
	// Two people acting on one complaint, or one retry, must not refund twice.
	RefundedSoFar *money.Fen `json:"expectedRefundedAmount" doc:"If the order's refundedAmount is not this, nothing is refunded"`
}

// RefundItem is some of one line.
type RefundItem struct {
	Line     int `json:"lineId" validate:"required" example:"1"`
	Quantity int `json:"number" validate:"required,min=1" example:"1"`
}

// Refund gives back some items, or all that is left of what was paid.
func (s *Service) Refund(ctx context.Context, in RefundInput) error {
	return s.withOrder(ctx, in.ID, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		if in.RefundedSoFar != nil && *in.RefundedSoFar != o.RefundedAmount {
			return order.ErrWrongState
		}
		amount, err := s.refundItems(ctx, tx, o, in.Items)
		if err != nil {
			return err
		}
		if amount == 0 || amount > o.Refundable() {
			return ErrNothingToGive
		}
		if err := s.giveBack(ctx, tx, o, amount, in.Reason); err != nil {
			return err
		}
		if err := trail.Record(ctx, tx, "order.refund", o.Number, refundNote(amount, in.Reason)); err != nil {
			return err
		}
		return s.parts.Orders.Apply(ctx, tx, o, order.Refund, refundNote(amount, in.Reason))
	})
}

// refundItems marks the items as refunded and returns their worth.
func (s *Service) refundItems(ctx context.Context, tx *db.Tx, o *order.Order, items []RefundItem) (amount money.Fen, err error) {
	if items == nil {
		return o.Refundable(), nil
	}
	for i, it := range items {
		if it.Line < 1 || it.Line > len(o.Lines) {
			return 0, check.Field(fmt.Sprintf("items.%d.lineId", i), check.NotAllowed)
		}
		line := &o.Lines[it.Line-1]
		if line.Refunded += it.Quantity; line.Refunded > line.Quantity {
			return 0, check.Field(fmt.Sprintf("items.%d.number", i), tooManyRefunded)
		}
		if err := s.parts.Orders.MarkRefunded(ctx, tx, line); err != nil {
			return 0, err
		}
		amount += paidFor(o, line, it.Quantity)
	}
	return amount, nil
}
