package cluster_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/servers"
)

// cost is what the nodes asked of the servers: SQL queries of the menu's tables, and reads of the cache in Redis.
type cost struct{ queries, cacheReads int }

// meter reads the servers' own records.
type meter struct {
	*pair
	redis *servers.Redis
}

func (m meter) calls(t *testing.T, command string) (n int) {
	t.Helper()
	stats, err := m.redis.Do("INFO", "commandstats")
	require.NoError(t, err)
	if found := regexp.MustCompile(`cmdstat_` + command + `:calls=(\d+)`).FindStringSubmatch(stats.(string)); found != nil {
		n, _ = strconv.Atoi(found[1])
	}
	return n
}

func (m meter) costOf(t *testing.T, work func()) cost {
	t.Helper()
	total := func() cost {
		const menuQuery = "FROM `?(dishes|setmeals|setmeal_dishes|categories)\\b"
		return cost{m.count(t, "mysql.general_log WHERE command_type <> 'Prepare' AND CONVERT(argument USING utf8mb4) REGEXP ?", menuQuery), m.calls(t, "pttl")}
	}
	before := total()
	work()
	after := total()
	return cost{after.queries - before.queries, after.cacheReads - before.cacheReads}
}

// settle waits until both nodes answer for an unknown id from a Bloom filter of the latest menu.
func (m meter) settle(t *testing.T) {
	t.Helper()
	m.menuFollowsAChange(t)
	unknown := 5_000_000
	apitest.Eventually(t, "the filters are rebuilt", func() bool {
		unknown++
		return cost{} == m.costOf(t, func() {
			visitor(t, m.a).Do(fmt.Sprint("GET /user/dish/", unknown))
			visitor(t, m.b).Do(fmt.Sprint("GET /user/dish/", unknown))
		})
	})
}

// secondsKept returns the life that Redis gives the entry of a view.
func (m meter) secondsKept(t *testing.T, view string, id int64) int64 {
	t.Helper()
	seconds, err := m.redis.Do("EVAL", `local cursor = '0'
		repeat
			local page = redis.call('SCAN', cursor, 'MATCH', ARGV[1])
			if page[2][1] then return redis.call('TTL', page[2][1]) end
			cursor = page[1]
		until cursor == '0'`, 0, fmt.Sprintf("*:%s:%d:*", view, id))
	require.NoError(t, err)
	return seconds.(int64)
}

func TestALunchRushDoesNotReachSQL(t *testing.T) {
	t.Parallel()
	mysql, redis := servers.NewMySQL(t, servers.MySQLOptions{}), servers.NewRedis(t)
	dsn, err := mysql.NewDatabase()
	require.NoError(t, err)
	m := meter{newPair(t, nodes.Options{MySQL: dsn, Redis: redis.URL(), Args: []string{"--limit", "visitors=1000000/1m"}}), redis}
	m.exec(t, "SET GLOBAL log_output = 'TABLE', GLOBAL general_log = ON")

	owner := m.owner(t, m.a)
	quiet, busy, meals, empty := owner.AddCategory(1), owner.AddCategory(1), owner.AddCategory(2), owner.AddCategory(1)
	dish := owner.AddDish("冷门菜", 9, M{"categoryId": quiet})
	owner.AddDish("招牌菜", 9, M{"categoryId": busy})
	meal := owner.OK("POST /admin/setmeal", M{
		"name": "两地套餐", "categoryId": meals, "price": 20, "status": 1, "setmealDishes": []M{{"dishId": dish, "copies": 2}},
	}).Get("id").Int()
	var deleted []int64
	for i := range 5 {
		deleted = append(deleted, owner.AddDish(fmt.Sprint("撤下的菜", i), 9, M{"categoryId": quiet, "status": 0}))
	}
	m.settle(t)
	for _, id := range deleted {
		owner.OK(fmt.Sprint("DELETE /admin/dish?ids=", id))
	}
	m.settle(t)
	dishesOf := func(category int64) string { return fmt.Sprint("GET /user/dish/list?categoryId=", category) }

	t.Run("a thousand misses cost what one does", func(t *testing.T) {
		one := m.costOf(t, func() { visitor(t, m.a).OK(dishesOf(quiet)) })
		require.Positive(t, one.queries)
		assert.Equal(t, one, m.costOf(t, func() {
			assert.Equal(t, map[int]int{http.StatusOK: 1000}, statuses(1000, func(int) apitest.Reply { return visitor(t, m.a).Do(dishesOf(busy)) }))
		}))
	})
	t.Run("each view comes from memory, and on another node from Redis", func(t *testing.T) {
		for _, view := range []string{
			"GET /user/menu", "GET /user/category/list", dishesOf(busy), dishesOf(empty), fmt.Sprint("GET /user/dish/", dish),
			fmt.Sprint("GET /user/setmeal/list?categoryId=", meals), fmt.Sprint("GET /user/setmeal/dish/", meal),
		} {
			first := visitor(t, m.a).Do(view)
			assert.Equal(t, cost{}, m.costOf(t, func() { visitor(t, m.a).OK(view) }), view)
			assert.Equal(t, cost{cacheReads: 1}, m.costOf(t, func() { assert.Equal(t, first.Body, visitor(t, m.b).Do(view).Body) }), view)
			again := visitor(t, m.b).With("If-None-Match", first.Header.Get("ETag")).Do(view)
			assert.Equal(t, http.StatusNotModified, again.Status, view)
		}
		const minute = 60
		assert.InDelta(t, 31.5*minute, m.secondsKept(t, "dishes", busy), 3.5*minute)
		assert.InDelta(t, 34*minute, m.secondsKept(t, "setmeals", meals), 6*minute)
		assert.InDelta(t, 4*minute, m.secondsKept(t, "dishes", empty), minute)
	})
	t.Run("unknown and deleted ids stop at the Bloom filter", func(t *testing.T) {
		passed := func(ids ...int64) int {
			return m.costOf(t, func() {
				for _, id := range ids {
					visitor(t, m.b).Do(fmt.Sprint("GET /user/dish/", id)).Refused(http.StatusNotFound, "menu.not_found")
				}
			}).cacheReads
		}
		var unknown []int64
		for id := range int64(300) {
			unknown = append(unknown, 1_000_000+id)
		}
		assert.LessOrEqual(t, passed(unknown...), 3)
		assert.LessOrEqual(t, passed(deleted...), 1)
	})
	t.Run("readers racing a change leave nothing stale and hide nothing new", func(t *testing.T) {
		var stop atomic.Bool
		var readers sync.WaitGroup
		defer readers.Wait()
		defer stop.Store(true)
		for i := range 4 {
			readers.Go(func() {
				for !stop.Load() {
					m.either(visitor(t, m.a), i).Do(dishesOf(busy))
				}
			})
		}
		for i := range 20 {
			added := m.owner(t, m.a).AddDish(fmt.Sprint("新菜", i), 9, M{"categoryId": busy})
			visitor(t, m.a).OK(fmt.Sprint("GET /user/dish/", added))
			require.Len(t, visitor(t, m.a).OK(dishesOf(busy)).Array(), i+2)
		}
		apitest.Eventually(t, "the other node follows", func() bool { return len(visitor(t, m.b).OK(dishesOf(busy)).Array()) == 21 })
	})
	assert.Zero(t, m.calls(t, "keys"))
}
