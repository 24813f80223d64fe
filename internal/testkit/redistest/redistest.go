// Package redistest runs one test suite against every form that a Redis-backed job takes.
package redistest

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/redisx"
	"kaifan/internal/testkit/servers"
)

// Backend is one place where a job keeps its state.
type Backend struct {
	// Shared says that the clients of one test see each other's state.
	Shared bool

	url string
}

// Connect returns the client of one more node, in a namespace of t's own. It is nil for plain memory.
func (b Backend) Connect(t testing.TB) *redisx.Client {
	t.Helper()
	if b.url == "" {
		return nil
	}
	client := Open(t, b.url)
	require.Equal(t, b.Shared, client.Up())
	return client
}

// Each runs suite without Redis, with a Redis that is down, with one server, and with a three-master Cluster.
func Each(t *testing.T, suite func(t *testing.T, backend Backend)) {
	t.Helper()
	backends := map[string]func(*testing.T) Backend{
		"memory": func(*testing.T) Backend { return Backend{} },
		"down": func(t *testing.T) Backend {
			server := servers.NewRedis(t)
			server.Kill()
			return Backend{url: server.URL()}
		},
		"redis":   func(t *testing.T) Backend { return Backend{Shared: true, url: servers.NewRedis(t).URL()} },
		"cluster": func(t *testing.T) Backend { return Backend{Shared: true, url: servers.NewRedisCluster(t).URL()} },
	}
	for name, start := range backends {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			suite(t, start(t))
		})
	}
}

// Open returns a client for url, in a namespace of t's own, and closes it when t ends.
func Open(t testing.TB, url string) *redisx.Client {
	t.Helper()
	client, err := redisx.Open(url, t.Name(), slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// Await waits until client has noticed that Redis is up, or down.
func Await(t testing.TB, client *redisx.Client, up bool) {
	t.Helper()
	require.Eventually(t, func() bool { return client.Up() == up }, 30*time.Second, 5*time.Millisecond, "Up() never became %t", up)
}
