package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"kaifan/internal/httpapi/reply"
)

const (
	// partingTime is how long a stopping node goes on serving the connections that are open.
	partingTime = time.Second
	drainTime   = 20 * time.Second
)

// Timeouts say how long a node waits for a slow client.
type Timeouts struct {
	// Header and Request run from a request's first byte, Reply from the end of its header.
	Header, Request, Reply time.Duration
	// Idle is the pause between requests. It outlasts Nginx's, so that Nginx is the one to close.
	Idle time.Duration
}

var defaultTimeouts = Timeouts{Header: 10 * time.Second, Request: 2 * time.Minute, Reply: 3 * time.Minute, Idle: 2 * time.Minute}

// server is an HTTP server that can stop without failing a request.
type server struct {
	http        http.Server
	connections atomic.Int64
	stopping    atomic.Bool
}

func newServer(handler http.Handler, timeouts Timeouts, log *slog.Logger) *server {
	s, t := &server{}, cmp.Or(timeouts, defaultTimeouts)
	s.http = http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if s.stopping.Load() {
				w.Header().Set("Connection", "close")
			}
			handler.ServeHTTP(w, request)
		}),
		ReadHeaderTimeout: t.Header, ReadTimeout: t.Request, WriteTimeout: t.Reply, IdleTimeout: t.Idle, MaxHeaderBytes: 64 << 10,
		ConnState: s.count, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	return s
}

func (s *server) count(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		s.connections.Add(1)
	case http.StateClosed, http.StateHijacked:
		s.connections.Add(-1)
	default:
	}
}

// run serves until ctx ends, and then drains. Shutdown alone would close idle connections just as a
// proxy sends on them, and a proxy cannot repeat a POST. So first each is told to close with its next reply.
func (s *server) run(ctx context.Context, listener net.Listener) error {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	if err := s.http.Serve(reply.Listen(&s.http, listener)); ctx.Err() == nil {
		return err
	}
	s.stopping.Store(true)
	const pause = 10 * time.Millisecond
	for waited := time.Duration(0); waited < partingTime && s.connections.Load() > 0; waited += pause {
		time.Sleep(pause)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	return errors.Join(s.http.Shutdown(ctx), s.http.Close())
}
