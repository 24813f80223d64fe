package cluster_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/platform/db"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/servers"
)

var (
	// outage is how long a fault lasts once the nodes have noticed it.
	outage      = sized(300*time.Millisecond, 5*time.Second)
	maxRequests = sized(200, 8192)
)

// The drills do not run in parallel, as their load would upset the delays that other tests check.
func TestDrillOnSQLite(t *testing.T) {
	node := nodes.New(t, nodes.Options{Args: unlimited()})
	d := newDrill(t, app.Storage{DataDir: node.DataDir}, node)
	d.run(t, "the disk is full", fillDisk)
	d.run(t, "the node is killed", killNodes)

	t.Run("the check notices lost writes", func(t *testing.T) {
		node.Kill()
		older, promisedThen := t.TempDir(), len(d.promises.made)
		require.NoError(t, os.CopyFS(older, os.DirFS(node.DataDir)))
		require.NoError(t, node.Restart())
		d.startLoad(t, d.doors(t)...).stop()
		require.Empty(t, d.brokenPromises(t))
		d.storage.DataDir = older
		assert.Len(t, d.brokenPromises(t), len(d.promises.made)-promisedThen)
		assert.Greater(t, len(d.promises.made), promisedThen)
	})
}

func TestDrillOnMySQLAndRedis(t *testing.T) {
	mysql, redis := servers.NewMySQL(t, servers.MySQLOptions{Durable: true}), servers.NewRedis(t)
	dsn, err := mysql.NewDatabase()
	require.NoError(t, err)
	p := newPair(t, nodes.Options{MySQL: dsn, Redis: redis.URL(), Args: unlimited("--max-requests", fmt.Sprint(maxRequests))})
	d := newDrill(t, app.Storage{MySQL: dsn}, p.a, p.b)

	t.Run("rolling restart behind Nginx", func(t *testing.T) {
		site, _ := startSite(t, p)
		site.Transport.MaxIdleConnsPerHost = 256
		d.through(t, []*client{site}, restartInTurn)
	})
	d.run(t, "a node is killed", killNodes)

	d.run(t, "Redis is stopped", p.withoutRedis(killing(redis.Process), redis.Restart))
	d.run(t, "Redis is frozen", p.withoutRedis(redis.Freeze, redis.Thaw))
	d.run(t, "Redis is slow", func(t *testing.T, l *load) {
		p.slowing(redis.Process)(t, l)
		assert.Empty(t, l.seen().failures)
	})

	d.run(t, "MySQL is stopped", withoutSQL(mysql.Terminate, mysql.Restart))
	if sized(false, true) { // The flash-sale drill kills it in every run.
		d.run(t, "MySQL is killed", withoutSQL(killing(mysql.Process), mysql.Restart))
	}
	d.run(t, "MySQL is frozen", withoutSQL(mysql.Freeze, mysql.Thaw))
	d.run(t, "MySQL is slow", p.slowing(mysql.Process))
	d.run(t, "MySQL is locked for a backup", p.lockForBackup)
	d.run(t, "more requests come than a node takes", p.overload)
}

func killing(process *servers.Process) func() error {
	return func() error {
		process.Kill()
		return nil
	}
}

func killNodes(t *testing.T, l *load) {
	kills, slowest := sized(3, 50), time.Duration(0)
	for i := range kills {
		l.await(20 + rand.IntN(sized(50, 600)))
		killed := time.Now()
		require.NoError(t, l.nodes[i%len(l.nodes)].Restart())
		slowest = max(slowest, time.Since(killed))
	}
	assert.Positive(t, l.seen().failures["cut"], "the kills meet requests")
	t.Logf("%d kills; ready again within %v", kills, slowest.Round(time.Millisecond))
}

// restartInTurn stops each node the moment that the other is ready.
func restartInTurn(t *testing.T, l *load) {
	restarts := sized(2, 20)
	for i := range restarts {
		require.NoError(t, l.nodes[i%2].Terminate())
		l.await(50)
		require.NoError(t, l.nodes[i%2].Restart())
		if i%2 == 1 {
			l.await(sized(0, 1000))
		}
	}
	assert.Empty(t, l.seen().failures)
	t.Log(restarts, "restarts")
}

// fillDisk stops any file from growing past the database's size.
func fillDisk(t *testing.T, l *load) {
	node := l.nodes[0]
	file, err := os.Stat(filepath.Join(node.DataDir, db.SQLiteFile))
	require.NoError(t, err)
	lift, err := node.LimitFiles(file.Size())
	servers.Check(t, err)
	var refusal apitest.Reply
	apitest.Eventually(t, "writes are refused", func() bool {
		refusal = l.write(t, node)
		return !refusal.Succeeded()
	})
	assert.Contains(t, refusal.Refused(http.StatusServiceUnavailable, "server.unavailable").Get("msg").Str, "磁盘可能已满")
	time.Sleep(outage)
	staff := l.staffAt(t, node)
	staff.OK("GET /user/menu")
	assert.NotEmpty(t, staff.OK("GET /admin/order/conditionSearch").Get("records").Array())
	require.NoError(t, lift())
	awaitWrites(t, l)
}

// write changes nothing that the crowd depends on.
func (l *load) write(t *testing.T, node *nodes.Node) apitest.Reply {
	return l.staffAt(t, node).Do("PUT /admin/shop/pause", M{"minutes": 0})
}

func awaitWrites(t *testing.T, l *load) {
	mended := time.Now()
	for _, node := range l.nodes {
		apitest.Eventually(t, "the node writes again", func() bool { return l.write(t, node).Succeeded() })
	}
	t.Log("every node wrote again after", time.Since(mended).Round(time.Millisecond))
}

func withoutSQL(strike, mend func() error) func(*testing.T, *load) {
	return func(t *testing.T, l *load) {
		require.NoError(t, strike())
		struck := time.Now()
		for _, node := range l.nodes {
			l.write(t, node).Refused(http.StatusServiceUnavailable, "server.unavailable")
		}
		t.Log("every node refused after", time.Since(struck).Round(time.Millisecond))
		for _, node := range l.nodes {
			apitest.Eventually(t, "the node is not ready", func() bool { return visitor(t, node).Do("GET /readyz").Get("sql").Str == "down" })
			visitor(t, node).OK("GET /user/menu")
			within(t, time.Second, func(int) time.Time {
				asked := time.Now()
				l.write(t, node).Refused(http.StatusServiceUnavailable, "server.unavailable")
				return asked
			})
		}
		time.Sleep(outage)
		require.NoError(t, mend())
		awaitWrites(t, l)
		assert.Less(t, l.seen().longestWait, 14*time.Second, "no request waits out its query's timeout")
	}
}

func (p *pair) withoutRedis(strike, mend func() error) func(*testing.T, *load) {
	return func(t *testing.T, l *load) {
		require.NoError(t, strike())
		p.awaitRedis(t, "down")
		l.await(100)
		time.Sleep(outage)
		require.NoError(t, mend())
		mended := time.Now()
		p.awaitRedis(t, "up")
		t.Log("every node used Redis again after", time.Since(mended).Round(time.Millisecond))
		assert.Empty(t, l.seen().failures)
	}
}

// slowing has a server work for a twentieth of the time, which may fill a queue but is no outage.
func (p *pair) slowing(server *servers.Process) func(*testing.T, *load) {
	return func(t *testing.T, _ *load) {
		before, mend := p.outages(), server.Slow(200*time.Millisecond)
		time.Sleep(2 * outage)
		require.NoError(t, mend())
		assert.Equal(t, before, p.outages())
	}
}

// outages counts the times that a node has taken MySQL for away.
func (p *pair) outages() int { return strings.Count(p.a.Log()+p.b.Log(), "MySQL is away") }

// holdWrites takes the lock that backup tools take. Reads go on.
func (p *pair) holdWrites(t *testing.T) (release func()) {
	conn, err := p.sql.Conn(t.Context())
	require.NoError(t, err)
	release = sync.OnceFunc(func() {
		_, err := conn.ExecContext(context.WithoutCancel(t.Context()), "UNLOCK TABLES")
		assert.NoError(t, errors.Join(err, conn.Close()))
	})
	t.Cleanup(release)
	_, err = conn.ExecContext(t.Context(), "FLUSH TABLES WITH READ LOCK")
	require.NoError(t, err)
	return release
}

// lockForBackup fills a node's pool with writes that wait for longer than a frozen server is given.
func (p *pair) lockForBackup(t *testing.T, l *load) {
	before, release := p.outages(), p.holdWrites(t)
	time.AfterFunc(3*time.Second, release)
	const beyondThePool = 40
	assert.Equal(t, map[int]int{http.StatusOK: beyondThePool}, statuses(beyondThePool, func(int) apitest.Reply { return l.write(t, p.a) }))
	assert.Equal(t, before, p.outages())
}

// overload sends half as many again as a node takes, while none of them can finish.
func (p *pair) overload(t *testing.T, l *load) {
	staff, crowd, release := p.owner(t, p.a), maxRequests*3/2, p.holdWrites(t)
	var shed atomic.Int64
	answers := statuses(crowd, func(int) apitest.Reply {
		reply := staff.Do("PUT /admin/order/complete/999999999")
		if reply.Get("error").Str == "server.busy" && shed.Add(1) == int64(crowd-maxRequests) {
			release()
		}
		return reply
	})
	assert.GreaterOrEqual(t, shed.Load(), int64(crowd-maxRequests))
	assert.Equal(t, crowd, answers[http.StatusNotFound]+answers[http.StatusServiceUnavailable])
	release()
	awaitWrites(t, l)
	peak, err := p.a.PeakMemory()
	servers.Check(t, err)
	t.Logf("of %d at once %d were shed, and the answers were %v; peak memory %d MB", crowd, shed.Load(), answers, peak>>20)
}
