package seckill_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/testkit/apitest"
)

func TestMetricsShowTheQueueUntilItIsWritten(t *testing.T) {
	t.Parallel()
	s := gatedStall(t)
	s.Config.Metrics = true
	sale, diners, watcher := s.open(3), s.diners(2), s.AnotherNode()
	resume := sale.stallWriters(s.App.DB)
	for _, diner := range diners {
		sale.buy(diner).Data()
	}
	apitest.Eventually(t, "both entries show, with an age", func() bool {
		metrics := watcher.Metrics()
		return metrics["kaifan_sale_queue_entries"] == 2 && metrics["kaifan_sale_queue_age_seconds"] > 0
	})
	resume()
	apitest.Eventually(t, "the queue is empty", func() bool {
		metrics := watcher.Metrics()
		return metrics["kaifan_sale_queue_entries"]+metrics["kaifan_sale_queue_age_seconds"] == 0
	})
	assert.Equal(t, 1.0, watcher.Metrics()["kaifan_redis_up"])
}
