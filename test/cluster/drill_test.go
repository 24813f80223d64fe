package cluster_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/platform/clock"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
)

// cartTotal is two portions at 20 yuan, each with its box.
const cartTotal = 42

// sized picks the second of its arguments when KAIFAN_DRILL=1.
func sized[T any](reduced, full T) T {
	if os.Getenv("KAIFAN_DRILL") == "1" {
		return full
	}
	return reduced
}

// unlimited returns the flags of a node that admits a whole crowd from one address, and logs only trouble.
func unlimited(more ...string) []string {
	for name := range middleware.DefaultLimits() {
		more = append(more, "--limit", name+"=1000000/1s")
	}
	return append(more, "--log-level", "warn")
}

// drill is a shop on real processes, and all that it has promised so far.
type drill struct {
	nodes      []*nodes.Node
	storage    app.Storage
	staff      http.Header
	dish, sale int64
	seats      atomic.Int64
	promises   promises
}

func newDrill(t *testing.T, storage app.Storage, running ...*nodes.Node) *drill {
	t.Helper()
	owner := logInOwner(t, running[0])
	d := &drill{nodes: running, storage: storage, staff: owner.Header, dish: owner.AddDish("演练面", 20, M{"dailyStock": 999_999})}
	d.sale = openSale(owner, d.dish)
	for _, node := range running {
		apitest.Eventually(t, "the node lists the sale", func() bool {
			return visitor(t, node).Do(fmt.Sprintf("GET /user/seckill/%d/detail", d.sale)).Succeeded()
		})
	}
	return d
}

func openSale(owner *client, dish int64) int64 {
	now := time.Now()
	return owner.OK("POST /admin/seckill", M{
		"dishId": dish, "price": 9.9, "stock": 100_000, "captcha": false,
		"beginTime": now.Format(time.RFC3339), "endTime": now.Add(time.Hour).Format(time.RFC3339),
	}).Get("id").Int()
}

func (d *drill) staffAt(t *testing.T, node *nodes.Node) *client {
	return visitor(t, node).With("token", d.staff.Get("token"))
}

func (d *drill) doors(t *testing.T) (doors []*client) {
	for _, node := range d.nodes {
		doors = append(doors, visitor(t, node))
	}
	return doors
}

// run has a fault strike under load, and then checks the books. With -v it prints its figures.
func (d *drill) run(t *testing.T, name string, strike func(t *testing.T, l *load)) {
	require.False(t, t.Failed(), "after a failure the books and the notes no longer start alike")
	t.Run(name, func(t *testing.T) { d.through(t, d.doors(t), strike) })
}

func (d *drill) through(t *testing.T, doors []*client, strike func(t *testing.T, l *load)) {
	l := d.startLoad(t, doors...)
	strike(t, l)
	l.await(sized(100, 2000))
	l.stop()
	require.False(t, t.Failed(), "the crowd has stopped short, so its notes are not whole")
	t.Logf("%d writes acknowledged for %d orders; repeated %v, of which %d had taken effect; longest wait %v",
		l.writes, l.orders, l.failures, l.doneAnyway, l.longestWait.Round(time.Millisecond))
	assert.Empty(t, d.brokenPromises(t))
	report, err := d.nodes[0].Run("audit")
	assert.NoError(t, err, "%s", report)
	for _, node := range d.nodes {
		assert.NotRegexp(t, `"status":500|panic|a sweep failed`, node.Log())
	}
}

// promise is an order as its diner and the staff were told of it.
type promise struct {
	ID       int64  `db:"id"`
	Number   string `db:"number"`
	Payments int    `db:"payments"`
	Refunds  int    `db:"refunds"`
	Timeline string
}

type promises struct {
	mu   sync.Mutex
	made []promise
}

func (p *promises) add(one promise) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.made = append(p.made, one)
}

// brokenPromises compares both ways: every request was repeated until it had an answer, so the
// database must hold what was acknowledged and nothing else.
func (d *drill) brokenPromises(t *testing.T) (broken []string) {
	t.Helper()
	stored := d.storedOrders(t)
	for _, told := range d.promises.made {
		if stored[told.ID] != told {
			broken = append(broken, fmt.Sprintf("told %+v, stored %+v", told, stored[told.ID]))
		}
		delete(stored, told.ID)
	}
	for _, extra := range stored {
		broken = append(broken, fmt.Sprintf("never told of %+v", extra))
	}
	return broken
}

func (d *drill) storedOrders(t *testing.T) map[int64]promise {
	t.Helper()
	books, _, err := d.storage.Open(t.Context(), clock.System{})
	require.NoError(t, err)
	defer func() { assert.NoError(t, books.Close()) }()
	var orders []promise
	require.NoError(t, books.Select(t.Context(), &orders, `SELECT id, number,
		(SELECT COUNT(*) FROM payments WHERE order_id = o.id AND state = 'done') AS payments,
		(SELECT COUNT(*) FROM refunds WHERE order_id = o.id) AS refunds FROM orders o`))
	var events []struct {
		OrderID int64  `db:"order_id"`
		Action  string `db:"action"`
	}
	require.NoError(t, books.Select(t.Context(), &events, "SELECT order_id, action FROM order_events ORDER BY id"))
	timelines := map[int64][]string{}
	for _, event := range events {
		timelines[event.OrderID] = append(timelines[event.OrderID], event.Action)
	}
	stored := map[int64]promise{}
	for _, o := range orders {
		o.Timeline = strings.Join(timelines[o.ID], " ")
		stored[o.ID] = o
	}
	return stored
}
