package middleware

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"kaifan/internal/platform/actor"
)

// maxStrangersBody is many times a login or a payment callback.
const maxStrangersBody = 64 << 10

// HurryStrangers gives the body of a caller without a good token little room, and no more time than
// a header has, so that stalled ones cannot hold what Shed counts. It runs after JWT.
func HurryStrangers(c *gin.Context) {
	request := c.Request
	if request.ContentLength == 0 {
		return
	}
	if _, named := TokenHeaders[actor.From(request.Context()).Kind]; named {
		return
	}
	if request.ContentLength < 0 || request.ContentLength > maxStrangersBody {
		request.Body = http.MaxBytesReader(c.Writer, request.Body, maxStrangersBody)
	}
	if server, ok := request.Context().Value(http.ServerContextKey).(*http.Server); ok && server.ReadTimeout > server.ReadHeaderTimeout {
		// It fails only on a connection that has closed.
		_ = http.NewResponseController(c.Writer).SetReadDeadline(time.Now().Add(server.ReadHeaderTimeout))
	}
}
