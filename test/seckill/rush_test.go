package seckill_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/servers"
)

const (
	units   = 100
	soldOut = "seckill.sold_out"
	// unanswered stands for a broken connection or a 503, after which an app tries again.
	unanswered = "unanswered"
)

// drill is two real nodes on their own MySQL and Redis, and a crowd that is logged in.
type drill struct {
	mysql  *servers.MySQL
	redis  *servers.Redis
	nodes  [2]*nodes.Node
	db     *db.DB
	owner  *apitest.Client
	tea    int64
	diners []*apitest.Client
}

// A fault strikes while a third of the units are won, the rest are queued and the crowd is still coming.
var faults = []struct {
	name   string
	strike func(r *rush) error
}{
	{"a node is killed", func(r *rush) error {
		r.nodes[1].Kill()
		r.mend = r.nodes[1].Restart
		return nil
	}},
	{"Redis is killed", func(r *rush) error {
		r.redis.Kill()
		r.mend = r.redis.Restart
		return nil
	}},
	{"Redis is flushed", func(r *rush) error { return r.redis.Flush() }},
	{"Redis goes back to before the rush", func(r *rush) error { return r.redis.Restore(r.untouched) }},
	{"Redis goes back to entries since written", func(r *rush) error {
		queued, err := r.redis.Snapshot()
		require.NoError(r.t, err)
		r.resume()
		r.awaitSold(units)
		return r.redis.Restore(queued)
	}},
	{"MySQL is killed for five seconds", func(r *rush) error {
		r.mysql.Kill()
		time.Sleep(5 * time.Second)
		return r.mysql.Restart()
	}},
	{"MySQL is frozen for five seconds", func(r *rush) error {
		require.NoError(r.t, r.mysql.Freeze())
		time.Sleep(5 * time.Second)
		return r.mysql.Thaw()
	}},
	{"entries are delivered twice", func(r *rush) error {
		stream := streamKey(r.t, r.redis)
		messages := command(r.t, r.redis, "XRANGE", stream, "-", "+").([]any)
		require.NotEmpty(r.t, messages)
		for _, message := range messages {
			command(r.t, r.redis, append([]any{"XADD", stream, "*"}, message.([]any)[1].([]any)...)...)
		}
		_, err := r.redis.Do("XGROUP", "SETID", stream, "writers", "0")
		return err
	}},
}

// TestTheRush has 500 diners after 100 units, or 10,000 with KAIFAN_DRILL=1. With -v it prints its figures.
func TestTheRush(t *testing.T) {
	t.Parallel()
	d := newDrill(t)
	t.Run("no fault", func(t *testing.T) {
		r := d.newRush(t)
		r.buy(r.crowd, func() {})
		assert.Equal(t, map[string]int{"queued": units, soldOut: len(r.crowd) - units}, r.answers())
		r.finish()
	})
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			r := d.newRush(t)
			r.buy(r.crowd[:units/3], func() {})
			r.awaitSold(units / 3)
			r.resume = r.sale.stallWriters(d.db)

			var answered atomic.Int64
			var crowd sync.WaitGroup
			defer crowd.Wait()
			defer r.resume()
			underWay := make(chan struct{})
			crowd.Go(func() {
				r.buy(r.crowd[units/3:], func() {
					if answered.Add(1) == units/2 {
						close(underWay)
					}
				})
			})
			<-underWay
			require.NoError(t, fault.strike(r))
			r.resume()
			crowd.Wait()
			r.finish()
		})
	}
}

func newDrill(t *testing.T) *drill {
	size := 500
	if os.Getenv("KAIFAN_DRILL") == "1" {
		size = 10_000
	}
	d := &drill{mysql: servers.NewMySQL(t, servers.MySQLOptions{Durable: true}), redis: servers.NewRedis(t), diners: make([]*apitest.Client, size)}
	dsn, err := d.mysql.NewDatabase()
	require.NoError(t, err)
	for i := range d.nodes {
		// The whole crowd logs in from one address, and takes part in every rush.
		d.nodes[i] = nodes.New(t, nodes.Options{MySQL: dsn, Redis: d.redis.URL(), Args: []string{
			"--limit", "login=100000/1m", "--limit", "purchase=600/1m", "--limit", "account=6000/1m", "--pay-within", "1h",
		}})
	}
	d.db, _, err = app.Storage{MySQL: dsn}.Open(t.Context(), clock.System{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, d.db.Close()) })
	visitor := apitest.NewClient(t, d.nodes[0].URL)
	d.owner = visitor.Staff("admin", "123456")
	d.tea = d.owner.AddDish("秒杀奶茶", 18)
	inParallel(size, func(i int) {
		d.diners[i] = visitor.AsDiner(visitor.Do("POST /user/user/login", M{"code": fmt.Sprint("diner", i)}).Get("data"))
	})
	require.False(t, t.Failed())
	return d
}

// rush is one sale of a drill.
type rush struct {
	*drill
	t     *testing.T
	sale  sale
	crowd []*buyer
	began time.Time
	// untouched is Redis with the gate full.
	untouched []byte
	resume    func()
	// mend brings back what a fault has left dead.
	mend func() error
}

// buyer does what the diner's app does.
type buyer struct {
	client    *apitest.Client
	node      int
	execution string
	// told is the latest state or error code, and orderID the first order that was promised.
	told    string
	orderID int64
}

func (d *drill) newRush(t *testing.T) *rush {
	owner := *d.owner
	owner.T = t
	now := time.Now()
	id := owner.OK("POST /admin/seckill", M{
		"dishId": d.tea, "price": 9.9, "stock": units, "captcha": false,
		"beginTime": now.Format(time.RFC3339), "endTime": now.Add(time.Hour).Format(time.RFC3339),
	}).Get("id").Int()
	r := &rush{drill: d, t: t, sale: sale{id, &owner}, crowd: make([]*buyer, len(d.diners)), mend: func() error { return nil }}
	for _, node := range d.nodes {
		apitest.Eventually(t, "the node uses Redis", func() bool { return owner.At(node.URL).Do("GET /readyz").Get("redis").String() == "up" })
	}
	r.sale.awaitGate(d.redis)
	inParallel(len(r.crowd), func(i int) {
		client := d.diners[i].At(d.nodes[i%2].URL)
		client.T = t
		path := client.Do(r.sale.at("POST /user/seckill/%d/exposer")).Get("data.path").String()
		assert.NotEmpty(t, path)
		r.crowd[i] = &buyer{client: client, node: i % 2, execution: r.sale.execution(path)}
	})
	var err error
	r.untouched, err = d.redis.Snapshot()
	require.NoError(t, err)
	r.began = time.Now()
	return r
}

// ask sends one request and notes the answer. A buyer who gets none turns to the other node.
func (r *rush) ask(b *buyer, operation string) {
	reply, err := b.client.At(r.nodes[b.node].URL).Try(operation)
	switch {
	case err != nil || reply.Status == 503:
		b.told, b.node = unanswered, 1-b.node
	case reply.Succeeded():
		b.told = reply.Get("data.state").String()
	default:
		b.told = reply.Get("error").String()
		assert.Equal(r.t, soldOut, b.told)
	}
	if b.orderID == 0 {
		b.orderID = reply.Get("data.orderId").Int()
	} else if reply.Succeeded() {
		assert.Equal(r.t, b.orderID, reply.Get("data.orderId").Int(), "a win is a promise")
	}
}

func (r *rush) buy(buyers []*buyer, answered func()) {
	inParallel(len(buyers), func(i int) {
		r.ask(buyers[i], buyers[i].execution)
		answered()
	})
}

func (r *rush) poll(buyers []*buyer) {
	inParallel(len(buyers), func(i int) { r.ask(buyers[i], r.sale.at("GET /user/seckill/%d/result")) })
}

func (r *rush) those(told ...string) []*buyer {
	return slices.DeleteFunc(slices.Clone(r.crowd), func(b *buyer) bool { return !slices.Contains(told, b.told) })
}

func (r *rush) answers() map[string]int {
	counts := map[string]int{}
	for _, b := range r.crowd {
		counts[b.told]++
	}
	return counts
}

func (r *rush) sold() int {
	return int(r.sale.owner.Do(r.sale.at("GET /admin/seckill/%d")).Get("data.sold").Int())
}

func (r *rush) awaitSold(count int) {
	apitest.Eventually(r.t, fmt.Sprint(count, " are sold"), func() bool { return r.sold() == count })
}

// finish lets everyone without a final answer go on as the app does, and then checks the books
// against what each diner is told.
func (r *rush) finish() {
	t, first, firstAfter := r.t, r.answers(), time.Since(r.began)
	apitest.Eventually(t, "everyone has a final answer and every unit is sold", func() bool {
		r.poll(r.those("queued"))
		r.buy(r.those("none", unanswered), func() {})
		if len(r.those("queued", "none", unanswered)) > 0 {
			return false
		}
		free, turnedAway := units-r.sold(), r.those(soldOut, "lost")
		r.buy(turnedAway[:free], func() {})
		return free == 0
	})
	t.Logf("%d diners answered in %.1f s: %v; all settled at %.1f s", len(r.crowd), firstAfter.Seconds(), first, time.Since(r.began).Seconds())

	require.NoError(t, r.mend())
	apitest.Eventually(t, "the queue is empty", func() bool { return command(t, r.redis, "XLEN", streamKey(t, r.redis)) == int64(0) })
	r.poll(r.crowd)
	apitest.Eventually(t, "everyone has their result", func() bool {
		r.poll(r.those(unanswered))
		return len(r.those(unanswered)) == 0
	})
	assert.Subset(t, []string{"won", "lost", "none"}, slices.Collect(maps.Keys(r.answers())))
	var promised, stored []int64
	for _, b := range r.those("won") {
		promised = append(promised, b.orderID)
	}
	require.NoError(t, r.db.Select(t.Context(), &stored, "SELECT id FROM orders WHERE sale_id = ?", r.sale.id))
	assert.Len(t, promised, units)
	assert.ElementsMatch(t, stored, promised)
	assert.Equal(t, fmt.Sprintf("[%d,0,0]", units), r.sale.counts())
	findings, err := r.nodes[0].Run("audit")
	assert.NoError(t, err, string(findings))
}
