package admin

import (
	"kaifan/internal/cart"
	"kaifan/internal/checkout"
	"kaifan/internal/dish"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/menu"
	"kaifan/internal/shop"
)

func counterRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /order/counter/slots", "List the times that a counter order can be booked for", s.Checkout.Slots)
	route.Query(g, "POST /order/counter/quote", "Price a counter order without placing it", s.Checkout.QuoteBasket)
	route.Query(g, "POST /order/counter", "Ring up an order, record its cash and accept it", s.Checkout.RingUp, route.Fails(
		menu.ErrNotFound, menu.ErrOffSale, menu.ErrSoldOut, menu.ErrFewLeft, cart.ErrFull,
		dish.ErrUnknownOption, dish.ErrOptionCount, dish.ErrOptionSoldOut, dish.ErrTooManyChosen,
		checkout.ErrPriceChanged, checkout.ErrKeyReused, checkout.ErrSlotFull, shop.ErrBadSlot, shop.ErrOutOfRange, shop.ErrNoTable))
}
