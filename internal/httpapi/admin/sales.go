package admin

import (
	"kaifan/internal/dish"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/menu"
	"kaifan/internal/seckill"
)

func saleRoutes(g route.Group, s *services.Set) {
	cannotHonour := route.Fails(menu.ErrNotFound, menu.ErrOffSale, menu.ErrSoldOut, menu.ErrFewLeft, dish.ErrOptionSoldOut)
	route.Query(g, "GET /seckill/page", "List flash sales, newest first", s.Sales.Page)
	route.Create(g, "POST /seckill", "Announce a flash sale", s.Sales.Create, cannotHonour, route.Fails(seckill.ErrShopClosed, seckill.ErrTablesOnly))
	g = g.With(route.Fails(seckill.ErrNotFound))
	route.QueryByID(g, "GET /seckill/{id}", "Read a flash sale with its live counts", s.Sales.Get)
	route.Query(g, "GET /seckill/{id}/winners", "List a flash sale's winners", s.Sales.Winners)
	route.Command(g, "PUT /seckill", "Change a flash sale before it starts", s.Sales.Update, cannotHonour, route.Fails(seckill.ErrStarted, seckill.ErrShopClosed, seckill.ErrTablesOnly))
	route.Command(g, "POST /seckill/{id}/restock", "Add units to a flash sale", s.Sales.Restock, cannotHonour, route.Fails(seckill.ErrEnded))
	route.CommandByID(g, "POST /seckill/{id}/stop", "End a flash sale now", s.Sales.Stop, route.Fails(seckill.ErrEnded))
}
