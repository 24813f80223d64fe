package metrics

import (
	"context"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// patience keeps a scrape within Prometheus's timeout while SQL or Redis is silent.
const patience = 2 * time.Second

// Report gives a metric its value, with labels as pairs of name and value. A name that ends in
// _total is a counter's, and any other a gauge's.
type Report func(name, help string, value float64, labels ...string)

type watcher func(context.Context, Report) error

func (s *set) Watch(read func(context.Context, Report) error) { s.registry.MustRegister(watcher(read)) }

// Describe names nothing, which lets each scrape bring its own series.
func (watcher) Describe(chan<- *prometheus.Desc) {}

func (read watcher) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var readings []prometheus.Metric
	err := read(ctx, func(name, help string, value float64, labels ...string) {
		kind, named := prometheus.GaugeValue, prometheus.Labels{}
		if strings.HasSuffix(name, "_total") {
			kind = prometheus.CounterValue
		}
		for i := 0; i < len(labels); i += 2 {
			named[labels[i]] = labels[i+1]
		}
		readings = append(readings, prometheus.MustNewConstMetric(prometheus.NewDesc(prefix+name, help, nil, named), kind, value))
	})
	if err != nil {
		readings = []prometheus.Metric{prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)}
	}
	for _, reading := range readings {
		out <- reading
	}
}
