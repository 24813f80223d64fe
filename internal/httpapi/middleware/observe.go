package middleware

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"kaifan/internal/httpapi/reply"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/errs"
)

var noSniffing = []string{"nosniff"}

// Observe turns a panic into a 500, and logs one line under the id that the reply carries. The line
// holds the route's pattern and never its URL, query or body, any of which may hold a secret.
// quiet reports whether a pattern is logged only at debug level unless we fail.
func Observe(log *slog.Logger, quiet func(pattern string) bool) gin.HandlerFunc {
	return func(c *gin.Context) {
		began, level := time.Now(), slog.LevelInfo
		if quiet(c.FullPath()) {
			level = slog.LevelDebug
		}
		logged := log.Enabled(c.Request.Context(), level)
		if logged {
			reply.ID(c)
		}
		c.Writer.Header()["X-Content-Type-Options"] = noSniffing
		defer func() {
			if fault := recover(); fault != nil {
				reply.Fail(c, fmt.Errorf("panic: %v\n%s", fault, debug.Stack()))
			}
			if c.Writer.Status() == http.StatusInternalServerError {
				level, logged = slog.LevelError, true
			}
			if logged {
				log.LogAttrs(c.Request.Context(), level, "request", describe(c, reply.ID(c), time.Since(began))...)
			}
		}()
		c.Next()
	}
}

func describe(c *gin.Context, id string, took time.Duration) []slog.Attr {
	attrs := append(make([]slog.Attr, 0, 9), slog.String("request_id", id), slog.String("method", c.Request.Method),
		slog.String("route", c.FullPath()), slog.Int("status", c.Writer.Status()), slog.Int64("micros", took.Microseconds()),
		slog.String("client", c.ClientIP()))
	if caller := actor.From(c.Request.Context()); caller.Kind != actor.System {
		attrs = append(attrs, slog.Int64(string(caller.Kind), caller.ID))
	}
	if last := c.Errors.Last(); last != nil {
		failure := errs.Of(last.Err)
		attrs = append(attrs, slog.String("error", failure.Code))
		if failure.Kind == errs.Internal || failure.Kind == errs.Unavailable {
			attrs = append(attrs, slog.String("cause", failure.Error()))
		}
	}
	return attrs
}

// HintAtProxy logs, once, that a peer who is not trusted sent a forwarded address, which is ignored.
func HintAtProxy(log *slog.Logger, trusted []netip.Prefix) gin.HandlerFunc {
	var hinted atomic.Bool
	return func(c *gin.Context) {
		if hinted.Load() || c.Request.Header["X-Forwarded-For"] == nil && c.Request.Header["X-Real-Ip"] == nil {
			return
		}
		peer, err := netip.ParseAddr(c.RemoteIP())
		isPeer := func(proxy netip.Prefix) bool { return proxy.Contains(peer) }
		if err == nil && !slices.ContainsFunc(trusted, isPeer) && hinted.CompareAndSwap(false, true) {
			log.Warn("ignoring forwarded headers from an untrusted peer; if it is your proxy, name it in --trusted-proxy", "peer", peer.String())
		}
	}
}
