package cluster_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/servers"
)

// A limit of ten is shared while Redis is up, and each node's own while it is down.
const (
	sharedLimit  = 10
	limitPerNode = 20
)

func TestTwoNodesAreOneShopWhateverBecomesOfRedis(t *testing.T) {
	t.Parallel()
	redis := servers.NewRedis(t)
	redis.Kill()
	p := newPair(t, nodes.Options{MySQL: servers.MySQLDSN(t), Redis: redis.URL(), Args: tenOnTheMenu})

	// comesBack also shows that what Redis still holds from before the outage is not served.
	comesBack := func(t *testing.T, outages int, restore func() error) {
		t.Helper()
		name := p.shownName(visitor(t, p.a))
		require.NoError(t, restore())
		p.awaitRedis(t, "up")
		p.admitsOfARush(t, sharedLimit)
		for _, node := range []*nodes.Node{p.a, p.b} {
			assert.Equal(t, name, p.shownName(visitor(t, node)))
			assert.Equal(t, []int{outages, outages}, []int{strings.Count(node.Log(), "Redis is down"), strings.Count(node.Log(), "Redis is up")})
		}
	}
	t.Run("absent at start", func(t *testing.T) {
		p.awaitRedis(t, "down")
		p.behavesAsOne(t, limitPerNode)
		comesBack(t, 1, redis.Restart)
	})
	t.Run("up", func(t *testing.T) { p.behavesAsOne(t, sharedLimit) })
	t.Run("flushed", func(t *testing.T) {
		require.NoError(t, redis.Flush())
		p.behavesAsOne(t, sharedLimit)
	})
	t.Run("losing every message", func(t *testing.T) {
		_, err := redis.Do("ACL", "SETUSER", "default", "-publish")
		require.NoError(t, err)
		p.behavesAsOne(t, sharedLimit)
		_, err = redis.Do("ACL", "SETUSER", "default", "+publish")
		require.NoError(t, err)
	})
	t.Run("frozen", func(t *testing.T) {
		// This payment is the request that meets the freeze.
		bell, diner := p.owner(t, p.b).Socket(), visitor(t, p.a).Diner("unlucky")
		order := diner.Order(p.dish)
		require.NoError(t, redis.Freeze())
		frozen := time.Now()
		assert.Equal(t, diner.Pay(order, 1).ID, nextRing(bell))
		t.Log("the first bell after the freeze took", time.Since(frozen))

		p.behavesAsOne(t, limitPerNode)
		p.awaitRedis(t, "down")
		comesBack(t, 2, redis.Thaw)
	})
	t.Run("killed and restored to an older state", func(t *testing.T) {
		snapshot, err := redis.Snapshot()
		require.NoError(t, err)
		redis.Kill()
		p.behavesAsOne(t, limitPerNode)
		p.awaitRedis(t, "down")
		comesBack(t, 3, func() error { return redis.Restore(snapshot) })

		require.NoError(t, p.b.Restart())
		assert.Equal(t, p.shownName(visitor(t, p.a)), p.shownName(visitor(t, p.b)), "a node with nothing in memory")
	})
}

func TestTwoNodesAreOneShopOnARedisCluster(t *testing.T) {
	t.Parallel()
	cluster := servers.NewRedisCluster(t)
	p := newPair(t, nodes.Options{MySQL: servers.MySQLDSN(t), Redis: cluster.URL(), Args: tenOnTheMenu})
	p.awaitRedis(t, "up")
	p.behavesAsOne(t, sharedLimit)

	cluster.Masters[1].Kill()
	p.awaitRedis(t, "down")
	p.behavesAsOne(t, limitPerNode)

	require.NoError(t, cluster.Masters[1].Restart())
	p.awaitRedis(t, "up")
	// A master that has just come back may be taken for down once more.
	apitest.Eventually(t, "the limit is shared again", func() bool { return maps.Equal(admitting(sharedLimit), p.rush(t)) })
}

func TestSweepsAndJobsTakeEffectOnce(t *testing.T) {
	t.Parallel()
	const each = 10
	p := newPair(t, nodes.Options{MySQL: servers.MySQLDSN(t), Redis: servers.NewRedis(t).URL()})
	p.exec(t, "CREATE TABLE claims (job BIGINT)")
	p.exec(t, "CREATE TRIGGER claimed AFTER UPDATE ON jobs FOR EACH ROW INSERT INTO claims VALUES (NEW.id)")
	var unpaid, rejected []apitest.Order
	for i := range each {
		diner := p.either(visitor(t, p.a), i).Diner(fmt.Sprint("diner", i))
		rejected = append(rejected, diner.Pay(diner.Order(p.dish), 1))
		unpaid = append(unpaid, diner.Order(p.dish))
	}
	owner := p.owner(t, p.a)
	assert.Equal(t, map[int]int{http.StatusOK: each}, statuses(each, func(i int) apitest.Reply {
		return p.either(owner, i).Do("PUT /admin/order/rejection", M{"id": rejected[i].ID, "rejectionReason": "打烊了"})
	}))
	// Both nodes' sweeps find all of these in the same second.
	p.exec(t, "UPDATE orders SET order_time = order_time - ?, pay_deadline = order_time WHERE status = 1", time.Hour.Milliseconds())

	for i := range each {
		apitest.Eventually(t, "the sweep and the refund have run", func() bool {
			return owner.Details(unpaid[i]).Get("status").Int() == 6 && owner.Details(rejected[i]).Get("payStatus").Int() == 2
		})
	}
	apitest.Eventually(t, "no job is left", func() bool { return p.count(t, "jobs") == 0 })
	assert.Equal(t, []int{each, each}, []int{p.count(t, "refunds"), p.count(t, "claims")})
	assert.Zero(t, p.count(t, "(SELECT 1 FROM order_events GROUP BY order_id, action HAVING COUNT(*) > 1) repeated"))
}
