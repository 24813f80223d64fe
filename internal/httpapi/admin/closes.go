package admin

import (
	"context"
	"fmt"

	"github.com/gin-gonic/gin"

	"kaifan/internal/dayclose"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
)

type businessDay struct {
	Day clock.Day `path:"day" example:"2025-01-31"`
}

type closeDownload struct {
	route.PathID
	Exchange *gin.Context `json:"-"`
}

func closeRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /close/day/{day}", "Read a business day's money as it stands, with its closes", func(ctx context.Context, in businessDay) (dayclose.Preview, error) {
		return s.Closes.Preview(ctx, in.Day)
	}, route.Fails(dayclose.ErrNotBegun))
	route.Query(g, "POST /close", "Close a business day, or close it again", s.Closes.Close,
		route.Fails(dayclose.ErrNotBegun, dayclose.ErrOvertaken, dayclose.ErrCashChanged))
	route.Query(g, "GET /close/page", "List each day's standing close, newest first", s.Closes.Page)
	g = g.With(route.Fails(dayclose.ErrNotFound))
	route.QueryByID(g, "GET /close/{id}", "Read a stored close", s.Closes.Get)
	route.Query(g, "GET /close/{id}/export", "Download a stored close as a workbook", func(ctx context.Context, in closeDownload) (reply.File, error) {
		stored, err := s.Closes.Get(ctx, in.ID)
		if err != nil {
			return reply.File{}, err
		}
		language := reply.Language(in.Exchange)
		name := fmt.Sprintf("%s %s (%d).xlsx", errs.Text{ZH: "日结单", EN: "Day close"}.In(language), stored.Day, stored.Revision)
		workbook, err := s.Closes.Workbook(stored, language)
		return reply.File{Name: name, ContentType: reply.XLSX, Content: workbook}, err
	}, route.Limit(middleware.LimitExport), stockNeedsStatus)
}
