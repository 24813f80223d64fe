package admin

import (
	"context"

	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/menusheet"
)

type menuUpload struct {
	Preview bool   `query:"preview" doc:"Save nothing, and list the cells at fault instead of refusing"`
	File    []byte `form:"file" doc:"An .xlsx of up to 10 MB with the columns 分类, 名称 and 价格, and optionally 描述, 状态 and 每日库存"`
}

func menuSheetRoutes(g route.Group, s *services.Set) {
	route.Query(g, "POST /dish/import", "Add and change dishes from a workbook, all or none", func(ctx context.Context, in menuUpload) (menusheet.Plan, error) {
		if in.Preview {
			return s.MenuSheets.Preview(ctx, in.File)
		}
		return s.MenuSheets.Import(ctx, in.File)
	}, route.Limit(middleware.LimitUpload), route.Fails(menusheet.ErrNotWorkbook, menusheet.ErrTooLarge, menusheet.ErrNoHeader, menusheet.ErrBadCells))
	g = g.With(stockNeedsStatus, route.Limit(middleware.LimitExport))
	route.Read(g, "GET /dish/export", "Download the dishes as a workbook that can be imported", func(ctx context.Context) (reply.File, error) {
		workbook, err := s.MenuSheets.Export(ctx)
		return reply.File{Name: "菜单.xlsx", ContentType: reply.XLSX, Content: workbook}, err
	})
	route.Read(g, "GET /dish/template", "Download an empty workbook to fill in and import", func(context.Context) (reply.File, error) {
		workbook, err := menusheet.Template()
		return reply.File{Name: "菜单模板.xlsx", ContentType: reply.XLSX, Content: workbook}, err
	})
}
