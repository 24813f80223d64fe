package admin

import (
	"context"

	"kaifan/internal/checkout"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/order"
	"kaifan/internal/payment"
)

type openOrders struct {
	Waiting    int `json:"toBeConfirmed"`
	Accepted   int `json:"confirmed"`
	Dispatched int `json:"deliveryInProgress"`
}

func orderRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /order/conditionSearch", "Search orders, newest first", s.Orders.Search)
	route.Read(g, "GET /order/board", "List the orders still to finish, oldest first", s.Orders.Board)
	route.Read(g, "GET /order/statistics", "Count the orders still to finish", func(context.Context) (openOrders, error) {
		totals, err := s.Orders.Totals()
		return openOrders{totals.Waiting, totals.Accepted, totals.Dispatched}, err
	})
	route.CommandByID(g, "PUT /refund/retry/{id}", "Send a failed refund again", s.Payments.RetryRefund,
		manager, route.Fails(payment.ErrNoRefund, payment.ErrNotFailed))
	g = g.With(route.Fails(order.ErrNotFound))
	route.QueryByID(g, "GET /order/details/{id}", "Read an order with its timeline, payments and refunds", s.Checkout.Details, stockNeedsStatus)
	g = g.With(route.Fails(order.ErrWrongState))
	route.Command(g, "PUT /order/confirm", "Accept an order", func(ctx context.Context, in route.BodyID) error {
		return s.Checkout.Accept(ctx, in.ID)
	})
	route.CommandByID(g, "PUT /order/delivery/{id}", "Send an order out, or mark it ready", s.Checkout.Dispatch)
	route.CommandByID(g, "PUT /order/complete/{id}", "Complete an order, recording its cash if it is unpaid", s.Checkout.Complete)
	route.CommandByID(g, "PUT /order/collect/{id}", "Record the cash for an order", s.Checkout.Collect, route.Fails(checkout.ErrAlreadyPaid))
	route.Command(g, "PUT /order/rejection", "Reject a waiting order and refund it", s.Checkout.Reject, route.Fails(checkout.ErrNeedsManager))
	route.Command(g, "PUT /order/cancel", "Cancel an order and refund it", s.Checkout.Cancel, route.Fails(checkout.ErrNeedsManager))
	route.Command(g, "POST /order/refund", "Refund some items, or all, without cancelling", s.Checkout.Refund, manager,
		route.Fails(checkout.ErrNothingToGive, payment.ErrTooManyRefunds))
}
