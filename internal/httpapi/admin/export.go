package admin

import (
	"context"
	"io"

	"github.com/gin-gonic/gin"

	"kaifan/internal/export"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
)

type orderDownload struct {
	export.Range
	Exchange *gin.Context `json:"-"`
}

func exportRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /order/export", "Download the orders of some business days as a workbook", func(ctx context.Context, in orderDownload) (reply.Stream, error) {
		job, err := s.Exports.Prepare(ctx, in.Range, reply.Language(in.Exchange))
		if err != nil {
			return reply.Stream{}, err
		}
		return reply.Stream{
			Name: job.Name() + ".xlsx", ContentType: reply.XLSX, Records: job.Orders, Bytes: job.Bytes,
			Write: func(w io.Writer) error { return job.Write(ctx, w) },
		}, nil
	}, route.Limit(middleware.LimitExport), route.Fails(export.ErrTooMany), stockNeedsStatus)
}
