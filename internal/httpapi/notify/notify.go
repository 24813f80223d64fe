// Package notify takes WeChat Pay's callbacks. They carry a signature in place of a token, and are
// answered in WeChat's shape rather than in our envelope.
package notify

import (
	"context"
	"io"
	"log/slog"
	"net/http"

	"github.com/gin-gonic/gin"

	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/platform/errs"
	"kaifan/internal/wechat"
)

// Mount adds the routes, if the shop takes WeChat Pay. A success is sent only after the commit.
func Mount(router gin.IRoutes, s *services.Set, log *slog.Logger) {
	if s.WeChat.Pay == nil {
		return
	}
	handle := func(c *gin.Context) {
		if err := take(c, s); err != nil {
			log.Warn("refused a WeChat Pay callback", "error", err)
			failure := errs.Of(err)
			c.JSON(reply.Status(failure.Kind), gin.H{"code": "FAIL", "message": failure.Code})
			return
		}
		c.JSON(http.StatusOK, gin.H{"code": "SUCCESS", "message": "SUCCESS"})
	}
	router.POST(wechat.PaidPath, handle)
	router.POST(wechat.RefundedPath, handle)
}

func take(c *gin.Context, s *services.Set) error {
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, route.MaxBody))
	if err != nil {
		return route.Unreadable(err)
	}
	// WeChat hangs up after five seconds, and what it said is still worth recording.
	ctx := context.WithoutCancel(c.Request.Context())
	notice, err := s.WeChat.Pay.ReadNotice(ctx, c.Request.Header, body)
	switch {
	case err != nil:
		return err
	case notice.Receipt != nil:
		return s.Checkout.Receive(ctx, *notice.Receipt)
	case notice.Refund != nil:
		return s.Payments.NoteRefund(ctx, *notice.Refund)
	}
	return nil
}
