// Package middleware holds what runs around every handler: tokens, rate limits and the request log.
package middleware

import (
	"context"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/session"
)

// TokenHeaders name the header that carries each side's token.
var TokenHeaders = map[actor.Kind]string{actor.Staff: "token", actor.Diner: "authentication"}

type sessionKey struct{}

// JWT puts the caller into the request's context if they sent a good token of the issuer's side.
// It lets anyone else go on unnamed, for Require to refuse.
func JWT(side actor.Kind, issuer *session.Issuer) gin.HandlerFunc {
	header := http.CanonicalHeaderKey(TokenHeaders[side])
	return func(c *gin.Context) {
		token := c.GetHeader(header)
		if token == "" {
			return
		}
		ctx := c.Request.Context()
		switch s, err := issuer.Verify(ctx, token); {
		case err == nil:
			c.Request = c.Request.WithContext(actor.With(context.WithValue(ctx, sessionKey{}, s), &s.Actor))
		case !errors.Is(err, session.ErrLoginNeeded):
			reply.Fail(c, err)
		}
	}
}

// Session returns the caller's session, on a route that is not open.
func Session(ctx context.Context) *session.Session { return ctx.Value(sessionKey{}).(*session.Session) }

// Require refuses a caller whom the route is not for.
func Require(r *route.Route) gin.HandlerFunc {
	return func(c *gin.Context) {
		switch caller := actor.From(c.Request.Context()); {
		case caller.Kind != r.Side:
			reply.Fail(c, session.ErrLoginNeeded)
		case r.Side == actor.Staff && !caller.Role.AtLeast(r.Role):
			reply.Fail(c, errs.ErrForbidden)
		}
	}
}
