package app

import (
	"context"
	"errors"
	"time"

	"github.com/robfig/cron/v3"

	"kaifan/internal/platform/db"
)

// sweep is a bounded piece of work that is safe to run on any number of nodes at once.
type sweep struct {
	name     string
	schedule cron.Schedule
	run      func(context.Context) error
}

// soonThenEvery is a schedule for rare work, on a computer that may never be on for a whole interval.
type soonThenEvery struct{ wait, every time.Duration }

func (s *soonThenEvery) Next(now time.Time) time.Time {
	next := now.Add(s.wait)
	s.wait = s.every
	return next
}

func (a *App) sweeps() []sweep {
	return []sweep{
		{"cancel unpaid orders", cron.Every(time.Second), a.Checkout.ExpireUnpaid},
		{"cancel unaccepted orders", cron.Every(5 * time.Second), a.Checkout.CancelUnaccepted},
		{"return unsold flash-sale portions", cron.Every(5 * time.Second), a.Sales.ReturnUnsold},
		{"complete forgotten orders", cron.Every(5 * time.Second), a.Checkout.CompleteForgotten},
		{"check the daily bills", cron.Every(time.Minute), a.Bills.CatchUp},
		{"prune", cron.Every(10 * time.Minute), a.Prune},
		{"prune pictures", &soonThenEvery{wait: 10 * time.Minute, every: 6 * time.Hour}, a.Images.Prune},
		{"back up", cron.Every(5 * time.Minute), a.BackUpNightly},
	}
}

func (a *App) runSchedule(ctx context.Context) {
	scheduler := cron.New(cron.WithChain(cron.Recover(cron.DefaultLogger), cron.SkipIfStillRunning(cron.DiscardLogger)))
	for _, s := range a.sweeps() {
		scheduler.Schedule(s.schedule, cron.FuncJob(func() {
			if err := s.run(ctx); err != nil && !a.isOutage(ctx, err) && ctx.Err() == nil {
				a.config.Log.Error("a sweep failed", "sweep", s.name, "error", err)
			}
		}))
	}
	scheduler.Start()
	<-ctx.Done()
	<-scheduler.Stop().Done()
}

// isOutage reports whether err is SQL being away, which follow logs once. A full disk is unavailable
// too, but answers. It takes a real read, as Ping hears of an outage a moment late.
func (a *App) isOutage(ctx context.Context, err error) bool {
	return errors.Is(err, db.ErrUnavailable) && a.DB.Sync(ctx, a.DB) != nil
}

// Prune deletes rows that have served their purpose, with an hour's margin for other nodes' clocks.
func (a *App) Prune(ctx context.Context) error {
	expired := a.DB.Now().Add(-time.Hour)
	return errors.Join(
		a.used.Prune(ctx, expired),
		a.StaffSessions.Prune(ctx, expired),
		a.DinerSessions.Prune(ctx, expired),
		a.Orders.PruneRequests(ctx, expired.Add(-24*time.Hour)),
		a.Sales.PruneLosses(ctx),
	)
}
