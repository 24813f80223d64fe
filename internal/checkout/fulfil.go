package checkout

import (
	"context"
	"time"

	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
)

const remindEvery = time.Minute

// ErrRemindedLately refuses a reminder that follows another too soon.
var ErrRemindedLately = errs.New(errs.TooMany, "order.reminded_lately", "已经提醒商家了，请稍等一下", "The shop has just been reminded. Please wait a moment.")

// Accept takes a waiting order into the kitchen.
func (s *Service) Accept(ctx context.Context, id int64) error { return s.withOrder(ctx, id, s.accept) }

func (s *Service) accept(ctx context.Context, tx *db.Tx, o *order.Order) error {
	if err := s.parts.Orders.Apply(ctx, tx, o, order.Accept, ""); err != nil {
		return err
	}
	return s.queueTicket(ctx, tx, o)
}

// Dispatch sends an order out, or marks it ready.
func (s *Service) Dispatch(ctx context.Context, id int64) error {
	return s.withOrder(ctx, id, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		if err := s.parts.Orders.Apply(ctx, tx, o, order.Dispatch, ""); err != nil {
			return err
		}
		return s.queueShipping(ctx, tx, o)
	})
}

// Complete hands an order over. If it is still unpaid, the employee has taken the cash.
func (s *Service) Complete(ctx context.Context, id int64) error {
	return s.withOrder(ctx, id, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		if err := o.Allows(order.Complete); err != nil {
			return err
		}
		if o.PayStatus == order.NotPaid {
			if err := s.collect(ctx, tx, o); err != nil {
				return err
			}
		}
		return s.parts.Orders.Apply(ctx, tx, o, order.Complete, "")
	})
}

// Collect records that the employee has taken the cash for an order.
func (s *Service) Collect(ctx context.Context, id int64) error {
	return s.withOrder(ctx, id, s.collect)
}

func (s *Service) collect(ctx context.Context, tx *db.Tx, o *order.Order) error {
	if err := o.Allows(order.Collect); err != nil {
		return err
	}
	if o.PayStatus != order.NotPaid {
		return ErrAlreadyPaid
	}
	return s.takeCash(ctx, tx, o, order.Collect)
}

func (s *Service) takeCash(ctx context.Context, tx *db.Tx, o *order.Order, action order.Action) error {
	if err := s.parts.Payments.TakeCash(ctx, tx, o.ID, o.Amount); err != nil {
		return err
	}
	o.PayStatus = order.Paid
	return s.parts.Orders.Apply(ctx, tx, o, action, string(payment.Cash))
}

// Remind rings the shop about an unfinished order, at most once a minute.
func (s *Service) Remind(ctx context.Context, id int64) error {
	return s.withOrder(ctx, id, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		if err := o.Allows(order.Remind); err != nil {
			return err
		}
		if wait := remindEvery - tx.Now().Sub(o.RemindTime); wait > 0 {
			return ErrRemindedLately.After(wait)
		}
		o.Reminders, o.RemindTime = o.Reminders+1, tx.Now()
		return s.parts.Orders.Apply(ctx, tx, o, order.Remind, "")
	})
}

// Details is an order with all that has happened to it.
type Details struct {
	order.Order
	Timeline []order.Event     `json:"timeline"`
	Payments []payment.Payment `json:"payments"`
	Refunds  []payment.Refund  `json:"refunds"`

	ShopName     string `json:"shopName"`
	ShopPhone    string `json:"shopTelephone"`
	CourierPhone string `json:"courierTelephone" doc:"The shop's number, as it makes its own deliveries"`
}

// Details returns an order that the caller may see. A diner is not told who on the staff did what.
func (s *Service) Details(ctx context.Context, id int64) (d Details, err error) {
	o, err := s.get(ctx, id)
	if err != nil {
		return d, err
	}
	rules, err := s.parts.Shop.Get(ctx)
	if err != nil {
		return d, err
	}
	d = Details{Order: *o, ShopName: rules.Name, ShopPhone: string(rules.Phone), CourierPhone: string(rules.Phone)}
	if d.Timeline, err = s.parts.Orders.Timeline(ctx, o); err != nil {
		return d, err
	}
	d.Payments, d.Refunds, err = s.parts.Payments.Books(ctx, o.ID)
	if actor.From(ctx).Kind == actor.Diner {
		d.hideStaff()
	}
	return d, err
}

func (d *Details) hideStaff() {
	for i := range d.Timeline {
		d.Timeline[i].ActorID, d.Timeline[i].ActorName = 0, ""
	}
	for i := range d.Payments {
		d.Payments[i].EmployeeID, d.Payments[i].EmployeeName = 0, ""
	}
	for i := range d.Refunds {
		d.Refunds[i].EmployeeID, d.Refunds[i].EmployeeName, d.Refunds[i].Failure = 0, "", ""
	}
}
