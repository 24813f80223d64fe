// Package user declares the diner's routes.
package user

import (
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/platform/actor"
)

// Open routes hold nothing personal. A menu may be kept but must be revalidated, so that a change
// shows at once; what changes by the second may be reused for one.
var (
	browsing     = []route.Option{route.Open, route.Quiet, route.Limit(middleware.LimitMenu)}
	revalidated  = route.Cached("public, no-cache")
	forOneSecond = route.Cached("public, max-age=1")
)

// Routes declares the routes under /user.
func Routes(s *services.Set, attempts *middleware.Attempts) []*route.Route {
	g := route.NewGroup(actor.Diner, route.Limit(middleware.LimitAccount))
	accountRoutes(g.With(route.Tag("Diner: login")), s, attempts)
	shopRoutes(g.With(route.Tag("Diner: shop and menu")).With(browsing...), s)
	menuRoutes(g.With(route.Tag("Diner: shop and menu"), revalidated).With(browsing...), s)
	cartRoutes(g.With(route.Tag("Diner: cart"), route.Limit(middleware.LimitCart), route.Quiet), s)
	addressRoutes(g.With(route.Tag("Diner: addresses")), s)
	orderRoutes(g.With(route.Tag("Diner: orders")), s)
	saleRoutes(g.With(route.Tag("Diner: flash sales"), route.Quiet), s)
	return g.Routes()
}
