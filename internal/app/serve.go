package app

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"
)

// pollEvery keeps every node within a second of SQL even when pub/sub is lost.
const pollEvery = 400 * time.Millisecond

// Serve runs the node until ctx ends. It then takes no new requests, finishes those that it has,
// and stops its background work.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	defer background(ctx, a.watchSQL)() // It stops last, so that no other work is left waiting for a frozen server.
	defer background(ctx, a.follow, a.Jobs.Run, a.Tickets.Run, a.SaleEngine.Run, a.runSchedule)()
	defer a.hub.Close()
	return newServer(a.Handler, a.config.Timeouts, a.config.Log).run(ctx, listener)
}

// background starts each piece of work. stop ends them all and waits for them.
func background(ctx context.Context, work ...func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	for _, one := range work {
		workers.Go(func() { one(ctx) })
	}
	return func() {
		cancel()
		workers.Wait()
	}
}

func (a *App) watchSQL(ctx context.Context) {
	a.DB.Watch(ctx, func(cause error) {
		if cause != nil {
			a.config.Log.Error("MySQL is away: requests that need it are refused until it returns", "cause", cause)
		}
	})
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
