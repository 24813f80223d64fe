package middleware

import (
	"io"
	"net/http"
	"sync/atomic"

	"github.com/gin-gonic/gin"

	"kaifan/internal/httpapi/reply"
	"kaifan/internal/platform/errs"
)

const (
	// A body up to smallBody is not worth counting. The larger ones in hand share maxBodies.
	smallBody = 4 << 10
	maxBodies = 64 << 20
)

// Shed refuses a request while maxRequests are in hand, and a large body while too many bytes are.
// With 0 it counts only bodies. exempt reports whether a route's pattern is neither counted nor refused.
func Shed(maxRequests int, exempt func(pattern string) bool) gin.HandlerFunc {
	var requests, bodies atomic.Int64
	return func(c *gin.Context) {
		if exempt(c.FullPath()) {
			return
		}
		defer requests.Add(-1)
		if requests.Add(1) > int64(maxRequests) && maxRequests > 0 {
			reply.Fail(c, errs.ErrBusy)
			return
		}
		if request := c.Request; request.ContentLength < 0 || request.ContentLength > smallBody {
			body := &countedBody{ReadCloser: request.Body, all: &bodies, reply: c.Writer.Header()}
			request.Body = body
			defer func() {
				request.Body = body.ReadCloser // net/http goes on to read what the handler has left.
				bodies.Add(-body.read)
			}()
		}
		c.Next()
	}
}

// countedBody counts the bytes that have come and not those announced, which cost a client nothing.
type countedBody struct {
	io.ReadCloser
	read  int64
	all   *atomic.Int64
	reply http.Header
}

func (b *countedBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	b.read += int64(n)
	if b.all.Add(int64(n)) > maxBodies && b.read > smallBody {
		b.reply.Set("Connection", "close") // Or net/http would wait for the rest before it sends the refusal.
		return n, errs.ErrBusy
	}
	return n, err
}
