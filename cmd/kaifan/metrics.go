package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"
)

// listenForMetrics returns nil unless the flag is set.
func (f *nodeFlags) listenForMetrics(ctx context.Context) (net.Listener, error) {
	if f.MetricsListen == "" {
		return nil, nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.MetricsListen)
	if err != nil {
		return nil, fmt.Errorf("--metrics-listen: %w", err)
	}
	return listener, nil
}

// serveMetrics serves /metrics and nothing else, until stop.
func serveMetrics(listener net.Listener, metrics http.Handler) (stop func() error) {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", metrics)
	server := &http.Server{Handler: mux, ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute}
	go server.Serve(listener) //nolint:errcheck // Prometheus reports a target that has gone, and orders do not depend on it.
	return server.Close
}
