package report

import (
	"context"
	"fmt"

	wb "kaifan/internal/platform/workbook"
)

// Workbook lays a range out as sky-take-out's .xlsx report: an overview, then a row for each day.
func (s *Service) Workbook(ctx context.Context, r Range) ([]byte, error) {
	days, err := s.daily(ctx, r, orderFigures, dinerFigures)
	if err != nil {
		return nil, err
	}
	total := sum(days).business()
	rows := [][]wb.Cell{
		{wb.Title("运营数据报表")},
		{wb.Caption(fmt.Sprintf("时间：%s至%s", days[0].Day, days[len(days)-1].Day))},
		{wb.Heading("概览数据")},
		{wb.Label("营业额"), wb.Yuan(total.Turnover), wb.Label("订单完成率"), wb.Rate(total.CompletionRate), wb.Label("新增用户数"), wb.Count(total.NewDiners)},
		{wb.Label("有效订单"), wb.Count(total.ValidOrders), wb.Label("平均客单价"), wb.Yuan(total.UnitPrice)},
		{wb.Heading("明细数据")},
		{wb.Label("日期"), wb.Label("营业额"), wb.Label("有效订单"), wb.Label("订单完成率"), wb.Label("平均客单价"), wb.Label("新增用户数")},
	}
	for _, day := range days {
		b := day.business()
		rows = append(rows, []wb.Cell{
			wb.Text(string(day.Day)), wb.Yuan(b.Turnover), wb.Count(b.ValidOrders), wb.Rate(b.CompletionRate), wb.Yuan(b.UnitPrice), wb.Count(b.NewDiners),
		})
	}
	return wb.Report(6, 16, rows)
}
