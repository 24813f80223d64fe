package app

import (
	"context"
	"net/http"

	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/metrics"
	"kaifan/internal/platform/ratelimit"
)

// Metrics serves the node's metrics, and is nil unless Config.Metrics is set.
func (a *App) Metrics() http.Handler { return a.metrics }

func (a *App) wireMetrics(context.Context) error {
	if !a.config.Metrics {
		return nil
	}
	a.metrics = metrics.New(a.config.Log)
	a.metrics.Watch(a.reportStorage)
	a.metrics.Watch(a.reportJobs)
	a.metrics.Watch(a.reportRefunds)
	a.metrics.Watch(a.reportTickets)
	a.metrics.Watch(a.reportSales)
	return nil
}

func (a *App) newCache() cache.Cache {
	plain := cache.New(a.redis, a.Clock)
	if a.metrics == nil {
		return plain
	}
	return a.metrics.Cache(plain)
}

func (a *App) newLimiter() ratelimit.Limiter {
	plain := ratelimit.New(a.redis, a.Clock)
	if a.metrics == nil {
		return plain
	}
	return a.metrics.Limiter(plain)
}

func (a *App) reportStorage(ctx context.Context, report metrics.Report) error {
	for name, pool := range a.DB.Pools() {
		report("sql_connections_in_use", "Connections at work.", float64(pool.InUse), "pool", name)
		report("sql_connections_max", "The size of the pool.", float64(pool.MaxOpenConnections), "pool", name)
		report("sql_waits_total", "Times that the pool had no connection free.", float64(pool.WaitCount), "pool", name)
		report("sql_wait_seconds_total", "Time spent waiting for one.", pool.WaitDuration.Seconds(), "pool", name)
	}
	up := map[bool]float64{true: 1}
	report("sql_up", "Whether the database answers.", up[a.DB.Ping(ctx) == nil])
	if a.redis != nil {
		report("redis_up", "Whether Redis answers.", up[a.redis.Up()])
	}
	if a.backsUpNightly() {
		report("backup_timestamp_seconds", "When the last nightly backup was finished, or 0.", float64(max(0, a.config.nightly().Latest().Unix())))
	}
	return nil
}

func (a *App) reportJobs(ctx context.Context, report metrics.Report) error {
	backlogs, err := a.Jobs.Backlogs(ctx)
	for kind, backlog := range backlogs {
		report("jobs_unfinished", "Jobs that are waiting, running or to be tried again.", float64(backlog.Count), "kind", kind)
		report("jobs_failing", "Jobs whose last attempt failed.", float64(backlog.Failing), "kind", kind)
		report("jobs_overdue_seconds", "How long the next job has been due.", backlog.Overdue.Seconds(), "kind", kind)
	}
	return err
}

func (a *App) reportRefunds(ctx context.Context, report metrics.Report) error {
	failed, err := a.Payments.CountFailedRefunds(ctx)
	report("refunds_failed", "Refunds that have failed and wait for the owner.", float64(failed))
	return err
}

func (a *App) reportTickets(ctx context.Context, report metrics.Report) error {
	printers, err := a.Tickets.List(ctx)
	var waiting, failing float64
	for _, printer := range printers {
		if waiting += float64(printer.Waiting); printer.Failure != nil {
			failing++
		}
	}
	report("tickets_waiting", "Tickets that are not yet printed.", waiting)
	report("printers_failing", "Printers whose next ticket has failed to print.", failing)
	return err
}

func (a *App) reportSales(ctx context.Context, report metrics.Report) error {
	backlog, err := a.SaleEngine.Backlog(ctx)
	report("sale_queue_entries", "Flash-sale entries that are not yet written.", float64(backlog.Entries))
	report("sale_queue_age_seconds", "How long the oldest has waited.", backlog.Age.Seconds())
	return err
}
