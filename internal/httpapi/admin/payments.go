package admin

import (
	"context"

	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/reconcile"
	"kaifan/internal/wechat"
)

type paymentSetup struct {
	wechat.Setup
	Backlog payment.Backlog `json:"shippingBacklog"`
}

type billDay struct {
	Day clock.Day `path:"day" example:"2027-01-31"`
}

func paymentRoutes(g route.Group, s *services.Set) {
	route.Read(g, "GET /payment/setup", "Read what is configured for WeChat, without its secrets", func(ctx context.Context) (paymentSetup, error) {
		backlog, err := s.Payments.ShippingBacklog(ctx)
		return paymentSetup{s.WeChat.Setup(ctx), backlog}, err
	})
	route.Command(g, "POST /bill/settle/{day}", "Record that a day's differences have been dealt with", s.Bills.Settle, route.Fails(reconcile.ErrNothingToSettle))
	g = g.With(manager)
	route.Query(g, "GET /refund/owed", "List the failed refunds, and then the pending ones", s.Checkout.OwedRefunds)
	route.Query(g, "GET /bill/page", "List WeChat Pay's daily bills with their differences, newest first", s.Bills.Page)
	route.Query(g, "POST /bill/check/{day}", "Fetch a day's bill and compare it with the books", func(ctx context.Context, in billDay) (reconcile.Bill, error) {
		return s.Bills.Check(ctx, in.Day)
	}, route.Limit(middleware.LimitExport), route.Fails(reconcile.ErrNoBills, reconcile.ErrNoSuchDay, payment.ErrProviderFailure))
}
