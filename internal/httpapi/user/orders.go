package user

import (
	"context"

	"kaifan/internal/cart"
	"kaifan/internal/checkout"
	"kaifan/internal/diner"
	"kaifan/internal/dish"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/menu"
	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/shop"
)

var unavailable = route.Fails(menu.ErrOffSale, menu.ErrSoldOut, dish.ErrUnknownOption, dish.ErrOptionCount, dish.ErrOptionSoldOut)

func cartRoutes(g route.Group, s *services.Set) {
	route.Read(g, "GET /shoppingCart/list", "Read the cart at today's prices", s.Carts.List)
	route.Command(g, "POST /shoppingCart/add", "Add a dish or a set meal", s.Carts.Add,
		unavailable, route.Fails(menu.ErrNotFound, dish.ErrTooManyChosen, cart.ErrFull))
	route.Command(g, "POST /shoppingCart/sub", "Take a dish or a set meal away", s.Carts.Subtract)
	route.CommandByID(g, "DELETE /shoppingCart/line/{id}", "Drop a line", s.Carts.Remove)
	route.Command(g, "DELETE /shoppingCart/clean", "Empty the cart", func(ctx context.Context, _ route.None) error { return s.Carts.Clear(ctx) })
}

func orderRoutes(g route.Group, s *services.Set) {
	route.Query(g, "POST /order/quote", "Price the cart without ordering", s.Checkout.Quote)
	route.Query(g, "GET /order/slots", "List the times that can be booked", s.Checkout.Slots)
	route.Read(g, "GET /order/getEstimatedDeliveryTime", "When a delivery ordered now should arrive",
		aboutShop(s, func(rules *shop.Shop, now clock.Instant) clock.Instant { return now.Add(rules.Lead(true)) }))
	route.Query(g, "GET /order/historyOrders", "List one's orders, newest first", s.Orders.History)
	route.Query(g, "GET /order/queryOrdersCheckStatus", "The same, under the name that sky-take-out uses with payStatus", s.Orders.History)
	route.QueryByID(g, "GET /order/orderDetail/{id}", "Read an order with its timeline and refunds", s.Checkout.Details, route.Fails(order.ErrNotFound))

	g = g.With(route.Limit(middleware.LimitOrder))
	route.Query(g, "POST /order/submit", "Order what is in the cart", s.Checkout.Submit, unavailable, route.Fails(
		checkout.ErrEmptyCart, checkout.ErrNoAddress, checkout.ErrModeOff, checkout.ErrGuest, checkout.ErrBelowMinimum, checkout.ErrSlotFull,
		checkout.ErrPriceChanged, checkout.ErrTooManyOpen, checkout.ErrKeyReused, menu.ErrFewLeft, diner.ErrBlocked,
		shop.ErrClosed, shop.ErrBadSlot, shop.ErrOutOfRange, shop.ErrNoTable))
	g = g.With(route.Fails(order.ErrNotFound))
	route.QueryByID(g, "POST /order/repetition/{id}", "Put an old order's lines in the cart", s.Checkout.Repeat)
	g = g.With(route.Fails(order.ErrWrongState))
	route.Query(g, "PUT /order/payment", "Pay online, or choose to pay on handover", s.Checkout.Pay, route.Fails(
		checkout.ErrAlreadyPaid, checkout.ErrExpired, checkout.ErrNoOnline, checkout.ErrNoHandover, diner.ErrBlocked,
		payment.ErrNoPayer, payment.ErrProviderFailure))
	route.CommandByID(g, "PUT /order/cancel/{id}", "Cancel an order that the shop has not accepted", s.Checkout.Withdraw, route.Fails(checkout.ErrAskTheShop))
	route.CommandByID(g, "GET /order/reminder/{id}", "Remind the shop", s.Checkout.Remind, route.Fails(checkout.ErrRemindedLately))
}
