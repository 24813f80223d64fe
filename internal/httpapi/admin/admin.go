// Package admin declares the merchant's routes.
package admin

import (
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/errs"
)

// The least role that may call a route. Without either it takes an owner.
var (
	clerk   = route.Role(actor.Clerk)
	manager = route.Role(actor.Manager)
)

// stockNeedsStatus marks a call on which sky-take-out's console takes any HTTP 200 for success.
var stockNeedsStatus = route.StockShows()

// Routes declares the routes under /admin.
func Routes(s *services.Set, attempts *middleware.Attempts) []*route.Route {
	g := route.NewGroup(actor.Staff, route.StockShows(errs.NotFound, errs.Conflict, errs.Invalid))
	loginRoutes(g.With(route.Tag("Merchant: login"), clerk), s, attempts)
	orderRoutes(g.With(route.Tag("Merchant: orders"), clerk), s)
	counterRoutes(g.With(route.Tag("Merchant: counter"), clerk), s)
	dashboardRoutes(g.With(route.Tag("Merchant: reports"), clerk, stockNeedsStatus), s)
	reportRoutes(g.With(route.Tag("Merchant: reports"), manager, stockNeedsStatus), s)
	closeRoutes(g.With(route.Tag("Merchant: day close"), manager), s)
	exportRoutes(g.With(route.Tag("Merchant: reports"), manager), s)
	paymentRoutes(g.With(route.Tag("Merchant: payments")), s)
	categoryRoutes(g.With(route.Tag("Merchant: menu"), manager), s)
	dishRoutes(g.With(route.Tag("Merchant: menu"), manager), s)
	menuSheetRoutes(g.With(route.Tag("Merchant: menu"), manager), s)
	setmealRoutes(g.With(route.Tag("Merchant: menu"), manager), s)
	saleRoutes(g.With(route.Tag("Merchant: flash sales"), manager), s)
	shopRoutes(g.With(route.Tag("Merchant: shop"), manager), s)
	tableRoutes(g.With(route.Tag("Merchant: shop"), manager), s)
	printerRoutes(g.With(route.Tag("Merchant: printing")), s)
	staffRoutes(g.With(route.Tag("Merchant: people")), s)
	dinerRoutes(g.With(route.Tag("Merchant: people"), manager), s)
	return g.Routes()
}
