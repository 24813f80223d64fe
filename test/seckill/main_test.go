// Package seckill_test proves flash sales through real HTTP, SQL and Redis, and under faults.
package seckill_test

import (
	"testing"

	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/property"
)

func TestMain(m *testing.M) {
	property.Seed(12)
	nodes.Main(m)
}
