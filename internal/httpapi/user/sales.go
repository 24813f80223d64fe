package user

import (
	"context"
	"strconv"

	"github.com/gin-gonic/gin"

	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/seckill"
)

type serverTime struct {
	Now     clock.Instant `json:"now" nullable:"false"`
	EpochMS int64         `json:"epochMs" doc:"The same moment, in milliseconds since 1970"`
}

func saleRoutes(g route.Group, s *services.Set) {
	engine, open := s.SaleEngine, g.With(browsing...)
	route.Read(open, "GET /seckill/time/now", "The server's time, for a countdown", func(context.Context) (serverTime, error) {
		now := clock.Now(s.Clock)
		return serverTime{now, int64(now)}, nil
	})
	route.Read(open, "GET /seckill/list", "The flash sales that are live or coming", engine.List, forOneSecond)
	route.QueryByID(open, "GET /seckill/{id}/detail", "One flash sale", engine.Detail, forOneSecond, route.Fails(seckill.ErrNotFound))

	g = g.With(route.Fails(seckill.ErrNotFound))
	route.QueryByID(g, "GET /seckill/{id}/result", "How one stands in a flash sale", engine.Result)
	g = g.With(route.Fails(seckill.ErrEnded))
	route.QueryByID(g, "GET /seckill/{id}/captcha", "Get a sum to solve", engine.Captcha, route.Limit(middleware.LimitCaptcha), route.Fails(seckill.ErrGuest))
	g = g.With(route.Fails(seckill.ErrNotStarted))
	route.Query(g, "POST /seckill/{id}/exposer", "Answer the sum and get one's own path", engine.Expose,
		route.Limit(middleware.LimitPath), route.Fails(seckill.ErrGuest, payment.ErrNoPayer, seckill.ErrBadCaptcha))
	route.Query(g, "POST /seckill/{id}/{path}/execution", "Buy", engine.Execute, route.Screen(func(c *gin.Context) {
		saleID, _ := strconv.ParseInt(c.Param("id"), 10, 64) // No path is good for what is not an id.
		if err := engine.Screen(c.Request.Context(), saleID, c.Param("path")); err != nil {
			reply.Fail(c, err)
		}
	}), route.Limit(middleware.LimitPurchase), route.Usually(seckill.Result{State: seckill.Queued}),
		route.Fails(seckill.ErrBadPath, seckill.ErrSoldOut, seckill.ErrBusy))
}
