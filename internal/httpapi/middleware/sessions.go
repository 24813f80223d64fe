package middleware

import (
	"context"

	"kaifan/internal/httpapi/route"
	"kaifan/internal/platform/session"
)

// Ticket opens one socket.
type Ticket struct {
	Ticket string `json:"ticket" doc:"Open /ws/{sid}?ticket=… with it, once, within a minute"`
}

// SessionRoutes declares what either side can do with its session: log out, and open a socket.
func SessionRoutes(g route.Group, logout string, issuer *session.Issuer, logoutOptions ...route.Option) {
	route.Command(g, logout, "Log out", func(ctx context.Context, _ route.None) error {
		return issuer.End(ctx, Session(ctx))
	}, logoutOptions...)
	route.Read(g, "POST /socket/ticket", "Get a ticket for the WebSocket", func(ctx context.Context) (Ticket, error) {
		ticket, err := issuer.Ticket(Session(ctx))
		return Ticket{ticket}, err
	})
}
