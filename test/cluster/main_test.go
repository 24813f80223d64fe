// Package cluster_test runs real processes. It shows that two on one MySQL and one Redis behave as
// one shop, and holds the drills: faults under load, and hostile input.
package cluster_test

import (
	"database/sql"
	"fmt"
	"net"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/demo"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
)

func TestMain(m *testing.M) { nodes.Main(m) }

type (
	M      = apitest.M
	client = apitest.Client
)

// pair is a demo shop on two processes. Its books must pass the audit when the test ends.
type pair struct {
	a, b  *nodes.Node
	sql   *sql.DB
	token string
	// dish is on sale, with no options and no stock limit.
	dish int64
}

func newPair(t *testing.T, options nodes.Options) *pair {
	t.Helper()
	p := &pair{a: nodes.New(t, options), b: nodes.New(t, options)}
	var err error
	p.sql, err = sql.Open("mysql", options.MySQL)
	require.NoError(t, err)
	t.Cleanup(func() {
		report, err := p.a.Run("audit")
		assert.NoError(t, err, "%s", report)
		assert.NoError(t, p.sql.Close())
	})
	owner := logInOwner(t, p.a)
	p.token, p.dish = owner.Header.Get("token"), owner.AddDish("两地同售面", 20)
	apitest.Eventually(t, "both nodes list the dish", func() bool {
		return visitor(t, p.b).Do(fmt.Sprint("GET /user/dish/", p.dish)).Succeeded()
	})
	return p
}

func visitor(t *testing.T, node *nodes.Node) *client { return apitest.NewClient(t, node.URL) }

func logInOwner(t *testing.T, node *nodes.Node) *client {
	return visitor(t, node).Staff("admin", demo.OwnerPassword)
}

func (p *pair) owner(t *testing.T, node *nodes.Node) *client {
	return visitor(t, node).With("token", p.token)
}

// either spreads a caller's requests over the nodes.
func (p *pair) either(c *client, i int) *client { return c.At([]string{p.a.URL, p.b.URL}[i%2]) }

func (p *pair) exec(t *testing.T, statement string, args ...any) {
	t.Helper()
	_, err := p.sql.ExecContext(t.Context(), statement, args...)
	require.NoError(t, err)
}

func (p *pair) count(t *testing.T, query string, args ...any) (n int) {
	t.Helper()
	require.NoError(t, p.sql.QueryRowContext(t.Context(), "SELECT COUNT(*) FROM "+query, args...).Scan(&n))
	return n
}

// awaitRedis waits until both nodes, still ready, report this state of Redis.
func (p *pair) awaitRedis(t *testing.T, state string) {
	t.Helper()
	for _, node := range []*nodes.Node{p.a, p.b} {
		apitest.Eventually(t, "Redis is "+state, func() bool {
			reply := visitor(t, node).Do("GET /readyz")
			require.Equal(t, http.StatusOK, reply.Status)
			return reply.Get("redis").String() == state
		})
	}
}

// from returns a copy of c that calls from another loopback address.
func from(c *client, address string) *client {
	moved := c.At(c.URL)
	moved.Transport = &http.Transport{DialContext: (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}).DialContext}
	if c.Transport != nil {
		moved.Transport.TLSClientConfig = c.Transport.TLSClientConfig
	}
	return moved
}

// statuses sends requests at once and counts their replies by status.
func statuses(requests int, send func(i int) apitest.Reply) map[int]int {
	counts := map[int]int{}
	for _, reply := range apitest.Together(requests, send) {
		counts[reply.Status]++
	}
	return counts
}

// within checks a promised delay on the median of five rounds, which a busy machine's pause cannot sway.
// A round returns the moment from which the promise runs.
func within(t *testing.T, promised time.Duration, round func(i int) (since time.Time)) {
	t.Helper()
	var delays []time.Duration
	for i := range 5 {
		delays = append(delays, time.Since(round(i)))
	}
	t.Log("delays:", delays)
	slices.Sort(delays)
	assert.Less(t, delays[len(delays)/2], promised)
}
