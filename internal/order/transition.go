package order

import (
	"context"
	"slices"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

// Action is something that happens to an order. Each is a row of its timeline.
type Action string

// The actions.
const (
	Place         Action = "placed"
	Pay           Action = "paid"
	PayOnHandover Action = "pay_on_handover"
	Accept        Action = "accepted"
	Dispatch      Action = "dispatched"
	Complete      Action = "completed"
	AutoComplete  Action = "auto_completed"
	Reject        Action = "rejected"
	Cancel        Action = "cancelled"
	Withdraw      Action = "withdrawn"
	Expire        Action = "expired"
	Lapse         Action = "lapsed"
	Remind        Action = "reminded"
	Collect       Action = "collected"
	Refund        Action = "refunded"
)

// Enum lists the actions.
func (Action) Enum() []any {
	return []any{Place, Pay, PayOnHandover, Accept, Dispatch, Complete, AutoComplete, Reject, Cancel, Withdraw, Expire, Lapse, Remind, Collect, Refund}
}

// transition says from which statuses an action is allowed, and to which it leads, if to any.
type transition struct {
	from []Status
	to   Status
}

var transitions = map[Action]transition{
	Pay:           {[]Status{Unpaid}, Waiting},
	PayOnHandover: {[]Status{Unpaid}, Waiting},
	Accept:        {[]Status{Waiting}, Accepted},
	Dispatch:      {[]Status{Accepted}, Dispatched},
	Complete:      {[]Status{Dispatched}, Completed},
	AutoComplete:  {[]Status{Accepted, Dispatched}, Completed},
	Reject:        {[]Status{Waiting}, Cancelled},
	Cancel:        {[]Status{Unpaid, Waiting, Accepted, Dispatched, Completed}, Cancelled},
	Withdraw:      {[]Status{Unpaid, Waiting}, Cancelled},
	Expire:        {[]Status{Unpaid}, Cancelled},
	Lapse:         {[]Status{Waiting}, Cancelled},
	Remind:        {from: []Status{Waiting, Accepted, Dispatched}},
	Collect:       {from: []Status{Waiting, Accepted, Dispatched, Completed}},
	Refund:        {from: []Status{Waiting, Accepted, Dispatched, Completed, Cancelled}},
}

// Allows returns ErrWrongState unless the order's status allows the action.
func (o *Order) Allows(action Action) error {
	if !slices.Contains(transitions[action].from, o.Status) {
		return ErrWrongState
	}
	return nil
}

// Event is a row of an order's timeline.
type Event struct {
	ID        int64         `db:"id" json:"-"`
	OrderID   int64         `db:"order_id" json:"-"`
	Time      clock.Instant `db:"time" json:"time" nullable:"false"`
	Action    Action        `db:"action" json:"action" doc:"withdrawn: by the diner; expired: unpaid in time; lapsed: not accepted in time"`
	Status    Status        `db:"status" json:"status" doc:"The status afterwards"`
	ActorKind actor.Kind    `db:"actor_kind" json:"actorKind" doc:"staff, diner, or empty for the system"`
	ActorID   int64         `db:"actor_id" json:"actorId"`
	ActorName string        `db:"actor_name" json:"actorName"`
	Note      string        `db:"note" json:"note"`
}

var events = db.NewTable[Event]("order_events", nil)

// Apply performs an action of the context's actor on a locked order, and saves with it what the
// caller has changed of its payment, reasons and reminders. It locks the order's totals.
func (s *Service) Apply(ctx context.Context, tx *db.Tx, o *Order, action Action, note string) error {
	if err := o.Allows(action); err != nil {
		return err
	}
	from := o.Status
	o.enter(transitions[action].to, tx.Now())
	matched, err := tx.Exec(ctx, `UPDATE orders SET status = ?, pay_method = ?, pay_status = ?, refunded_amount = ?,
		checkout_time = ?, dispatch_time = ?, delivery_time = ?, cancel_time = ?, cancel_reason = ?, rejection_reason = ?,
		reminders = ?, remind_time = ? WHERE id = ? AND status = ?`,
		o.Status, o.PayMethod, o.PayStatus, o.RefundedAmount, o.CheckoutTime, o.DispatchTime, o.DeliveryTime, o.CancelTime,
		o.CancelReason, o.RejectionReason, o.Reminders, o.RemindTime, o.ID, from)
	if err != nil {
		return err
	}
	if matched != 1 {
		return ErrWrongState
	}
	by := actor.From(ctx)
	event := Event{
		OrderID: o.ID, Time: tx.Now(), Action: action, Status: o.Status,
		ActorKind: by.Kind, ActorID: by.ID, ActorName: by.Name, Note: note,
	}
	if err := events.Insert(ctx, tx, &event); err != nil {
		return err
	}
	news := News{EventID: event.ID, Time: event.Time, Action: action, Status: o.Status, OrderID: o.ID, Number: o.Number, DinerID: o.DinerID}
	tx.AfterCommit(func() { s.feed.publish(news) })
	return recount(ctx, tx, o, from)
}

// enter sets a status, or with 0 keeps it, and the time that belongs to it.
func (o *Order) enter(status Status, now clock.Instant) {
	if status == 0 {
		return
	}
	o.Status = status
	switch status {
	case Waiting:
		o.CheckoutTime = now
	case Dispatched:
		o.DispatchTime = now
	case Completed:
		o.DeliveryTime = now
	case Cancelled:
		o.CancelTime = now
	case Unpaid, Accepted:
	}
}

// Timeline returns what has happened to an order, oldest first. Its placing is read from the order itself.
func (s *Service) Timeline(ctx context.Context, o *Order) ([]Event, error) {
	placed := Event{Time: o.OrderTime, Action: Place, Status: Unpaid, ActorKind: actor.Diner, ActorID: o.DinerID}
	later, err := events.All(ctx, s.db, "order_id = ? ORDER BY id", o.ID)
	if o.Channel == Counter {
		placed.ActorKind = actor.Staff
		if len(later) > 0 { // The clerk's first step shares the transaction that placed it.
			placed.ActorID, placed.ActorName = later[0].ActorID, later[0].ActorName
		}
	}
	return append([]Event{placed}, later...), err
}

// MarkRefunded saves how many of a locked order's line have been refunded.
func (s *Service) MarkRefunded(ctx context.Context, tx *db.Tx, line *Line) error {
	return tx.ExecOne(ctx, "UPDATE order_lines SET refunded_quantity = ? WHERE order_id = ? AND line_number = ?",
		line.Refunded, line.OrderID, line.Number)
}
