package checkout

import (
	"context"
	"strconv"
	"strings"

	"kaifan/internal/order"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/ticket"
)

// TicketQuery asks for an order's ticket, to print it from a browser.
type TicketQuery struct {
	ID      int64          `path:"id" example:"1"`
	Columns ticket.Columns `query:"columns" validate:"required,enum" doc:"32 for 58 mm paper; 48 or 42 for 80 mm" example:"32"`
	Reprint bool           `query:"reprint" doc:"Mark it as a reprint"`
}

// Ticket lays out an order's ticket, or its cancellation slip, as the printers would get it.
func (s *Service) Ticket(ctx context.Context, in TicketQuery) ([]ticket.Line, error) {
	o, err := s.get(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if !printable(o) {
		return nil, order.ErrWrongState
	}
	t, err := s.ticketOf(ctx, s.parts.DB, o, in.Reprint)
	return t.Layout(in.Columns), err
}

// Reprint sends an order's ticket to the printers again, marked as a reprint.
func (s *Service) Reprint(ctx context.Context, id int64) error {
	return s.withOrder(ctx, id, func(ctx context.Context, tx *db.Tx, o *order.Order) error {
		if !printable(o) {
			return order.ErrWrongState
		}
		printers, err := s.parts.Tickets.Queue(ctx, tx, func() (ticket.Ticket, error) { return s.ticketOf(ctx, tx, o, true) })
		if printers == 0 && err == nil {
			return ticket.ErrNoPrinter
		}
		return err
	})
}

// printable keeps from the kitchen an order that the shop has yet to accept.
func printable(o *order.Order) bool { return o.Status != order.Unpaid && o.Status != order.Waiting }

// queueTicket tells the kitchen of an order as it now stands.
func (s *Service) queueTicket(ctx context.Context, tx *db.Tx, o *order.Order) error {
	_, err := s.parts.Tickets.Queue(ctx, tx, func() (ticket.Ticket, error) { return s.ticketOf(ctx, tx, o, false) })
	return err
}

func (s *Service) ticketOf(ctx context.Context, q db.Querier, o *order.Order, reprint bool) (t ticket.Ticket, err error) {
	rules, err := s.parts.Shop.Read(ctx, q)
	if err != nil {
		return t, err
	}
	when := func(at clock.Instant) string {
		if at == 0 {
			return ""
		}
		return at.In(rules.Calendar.Zone).Format("2006-01-02 15:04")
	}
	t = ticket.Ticket{Number: o.PickupNumber, Handover: o.Mode.Name().ZH + " " + o.TableName, Shop: rules.Name}
	if reprint {
		t.Marks = append(t.Marks, ticket.Reprint)
	}
	for _, line := range o.Lines {
		item := ticket.Item{Name: line.Name, Quantity: line.Quantity, Refunded: line.Refunded, Amount: line.UnitPrice.Times(line.Quantity)}
		if line.Choice != nil {
			item.Choice = *line.Choice
		}
		t.Items = append(t.Items, item)
	}
	placed := []ticket.Fact{{Label: "下单", Text: when(o.OrderTime)}, {Label: "单号", Text: o.Number}}
	if o.Status == order.Cancelled {
		t.Marks = append(t.Marks, ticket.Cancelled)
		t.Notes = []ticket.Fact{{Label: "原因", Text: o.CancelReason}}
		t.Facts = append(placed, ticket.Fact{Label: "取消", Text: when(o.CancelTime)})
		return t, nil
	}
	t.Notes = []ticket.Fact{{Label: "预约", Text: when(o.Wanted())}, {Label: "备注", Text: o.Remark}}
	t.Sums, t.Payment = sumsOf(o), "已付款"
	if o.PayStatus == order.NotPaid {
		t.Payment = "待收款 ￥" + o.Amount.String()
	}
	t.Facts = append([]ticket.Fact{
		{Label: "顾客", Text: strings.TrimSpace(o.Consignee + " " + string(o.Phone))}, {Label: "地址", Text: o.Address}, {Label: "餐具", Text: tablewareOf(o)},
	}, placed...)
	return t, nil
}

func sumsOf(o *order.Order) (sums []ticket.Sum) {
	for _, sum := range []ticket.Sum{
		{Label: "打包费", Amount: o.PackAmount}, {Label: "配送费", Amount: o.DeliveryFee},
		{Label: "合计", Amount: o.Amount}, {Label: "已退款", Amount: -o.RefundedAmount},
	} {
		if sum.Amount != 0 {
			sums = append(sums, sum)
		}
	}
	return sums
}

func tablewareOf(o *order.Order) string {
	switch {
	case o.Mode == order.Table:
		return ""
	case o.TablewareStatus == 1:
		return "按餐量提供"
	case o.TablewareNumber == 0:
		return "不需要"
	}
	return strconv.Itoa(o.TablewareNumber) + " 份"
}
