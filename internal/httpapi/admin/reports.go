package admin

import (
	"context"

	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/report"
)

func dashboardRoutes(g route.Group, s *services.Set) {
	route.Read(g, "GET /workspace/businessData", "Today's turnover and new diners", s.Reports.Today, manager)
	route.Read(g, "GET /workspace/overviewOrders", "Today's orders by status", s.Reports.TodaysOrders)
	route.Read(g, "GET /workspace/overviewDishes", "Dishes on and off sale", s.Reports.Dishes)
	route.Read(g, "GET /workspace/overviewSetmeals", "Set meals on and off sale", s.Reports.Setmeals)
}

func reportRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /report/turnoverStatistics", "Turnover by day", s.Reports.Turnover)
	route.Query(g, "GET /report/userStatistics", "New diners by day", s.Reports.Diners)
	route.Query(g, "GET /report/ordersStatistics", "Orders by day", s.Reports.Orders)
	route.Query(g, "GET /report/top10", "The ten best sellers", s.Reports.TopTen)
	route.Query(g, "GET /report/export", "Download the report as a workbook", func(ctx context.Context, in report.Range) (reply.File, error) {
		workbook, err := s.Reports.Workbook(ctx, in)
		return reply.File{Name: "运营数据统计报表.xlsx", ContentType: reply.XLSX, Content: workbook}, err
	}, route.Limit(middleware.LimitExport))
}
