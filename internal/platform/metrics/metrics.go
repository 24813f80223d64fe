// Package metrics describes a node to Prometheus. Requests are counted as they happen, with a few
// atomic adds; everything else is read when it is scraped.
package metrics

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/ratelimit"
)

const prefix = "kaifan_"

// Set is one node's metrics, and serves them. It is an interface to keep the client library's types
// out of its users' builds.
type Set interface {
	http.Handler
	// Route returns what records the requests of one route. A series appears when it is first used.
	Route(method, pattern string) func(status int, took time.Duration)
	// Cache and Limiter return what they are given, counted. Each is called once.
	Cache(cache.Cache) cache.Cache
	Limiter(ratelimit.Limiter) ratelimit.Limiter
	// Watch calls read at each scrape. If it fails, the scrape goes on without its values.
	Watch(read func(ctx context.Context, report Report) error)
}

type set struct {
	http.Handler
	registry *prometheus.Registry
	requests *prometheus.HistogramVec
}

// New returns a Set that also describes the process and Go's runtime.
func New(log *slog.Logger) Set {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return &set{
		registry: registry,
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{
			ErrorHandling: promhttp.ContinueOnError, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxRequestsInFlight: 4,
		}),
		requests: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Name: prefix + "http_request_duration_seconds", Help: "Requests, by the pattern of their route and the class of their status.",
			Buckets: []float64{0.001, 0.005, 0.025, 0.1, 0.25, 1, 5},
		}, []string{"method", "route", "status"}),
	}
}

func (s *set) Route(method, pattern string) func(int, time.Duration) {
	var classes [6]struct {
		once   sync.Once
		series prometheus.Observer
	}
	return func(status int, took time.Duration) {
		digit := min(status/100, len(classes)-1)
		class := &classes[digit]
		class.once.Do(func() { class.series = s.requests.WithLabelValues(method, pattern, strconv.Itoa(digit)+"xx") })
		class.series.Observe(took.Seconds())
	}
}

func (s *set) counter(name, help string) prometheus.Counter {
	return promauto.With(s.registry).NewCounter(prometheus.CounterOpts{Name: prefix + name, Help: help})
}

type countedCache struct {
	cache.Cache
	reads, loads prometheus.Counter
}

func (s *set) Cache(inner cache.Cache) cache.Cache {
	return &countedCache{
		inner, s.counter("cache_reads_total", "Reads of the menu cache."),
		s.counter("cache_loads_total", "Reads that missed memory and Redis, and loaded from SQL."),
	}
}

func (c *countedCache) Get(ctx context.Context, key string, ttl cache.TTL, load cache.Loader) (*cache.Entry, error) {
	c.reads.Inc()
	return c.Cache.Get(ctx, key, ttl, func(ctx context.Context) ([]byte, bool, error) {
		c.loads.Inc()
		return load(ctx)
	})
}

type countedLimiter struct {
	ratelimit.Limiter
	allowed, refused prometheus.Counter
}

func (s *set) Limiter(inner ratelimit.Limiter) ratelimit.Limiter {
	return &countedLimiter{
		inner, s.counter("limiter_allowed_total", "Checks of a rate limit that passed."), s.counter("limiter_refused_total", "Checks of a rate limit that did not."),
	}
}

func (l *countedLimiter) Allow(ctx context.Context, key string, rule ratelimit.Rule) ratelimit.Decision {
	decision := l.Limiter.Allow(ctx, key, rule)
	if decision.Allowed {
		l.allowed.Inc()
	} else {
		l.refused.Inc()
	}
	return decision
}
