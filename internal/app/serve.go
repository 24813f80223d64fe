package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// pollEvery keeps every node within a second of SQL even when pub/sub is lost.
	pollEvery = 400 * time.Millisecond
	drainTime = 20 * time.Second
)

// Serve runs the node until ctx ends. It then takes no new requests, finishes those that it has,
// and stops its background work.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	workCtx, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stopWork()
	for _, work := range []func(context.Context){a.follow, a.Jobs.Run, a.SaleEngine.Run, a.runSchedule} {
		workers.Go(func() { work(workCtx) })
	}

	server := &http.Server{
		Handler: a.Handler, MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute, WriteTimeout: 3 * time.Minute, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(a.config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	drainCtx, cancel := context.WithTimeout(workCtx, drainTime)
	defer cancel()
	defer a.hub.Close()
	return errors.Join(server.Shutdown(drainCtx), server.Close())
}

// follow keeps this node's memory true to SQL: versions, revocations and order news.
func (a *App) follow(ctx context.Context) {
	ticks := time.NewTicker(pollEvery)
	defer ticks.Stop()
	for behind := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		case <-a.versionsChanged:
		}
		err := a.catchUp(ctx)
		switch {
		case err != nil && !behind && ctx.Err() == nil:
			a.config.Log.Error("the database cannot be read", "error", err)
		case err == nil && behind:
			a.config.Log.Info("the database is back")
		}
		behind = err != nil
	}
}

func (a *App) catchUp(ctx context.Context) error {
	if err := a.DB.Sync(ctx, a.DB); err != nil {
		return err
	}
	_, err := a.Shop.Get(ctx)
	return errors.Join(err, a.hub.DropRevoked(ctx), a.Orders.Feed().Poll(ctx))
}
