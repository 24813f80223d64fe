package cluster_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/demo"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/servers"
)

func TestLimitsHoldAcrossNodes(t *testing.T) {
	t.Parallel()
	p := newPair(t, nodes.Options{MySQL: servers.MySQLDSN(t), Redis: servers.NewRedis(t).URL(), Args: []string{
		"--limit", "cart=3/10m,order=3/10m,signup=3/10m,upload=3/10m,export=3/10m,password=5/10m",
	}})
	// refused sends a request eight times, alternating nodes, and counts the refusals by the limiter.
	refused := func(c *client, operation string) (n int) {
		for i := range 8 {
			if p.either(c, i).Do(operation, M{}).Status == http.StatusTooManyRequests {
				n++
			}
		}
		return n
	}

	t.Run("a diner's limit is their own, and a refusal says when to return", func(t *testing.T) {
		hasty, calm := visitor(t, p.a).Diner("hasty"), visitor(t, p.a).Diner("calm")
		assert.Equal(t, 5, refused(hasty, "POST /user/shoppingCart/add"))
		assert.Equal(t, 5, refused(hasty, "POST /user/order/submit"))
		calm.OK("GET /user/shoppingCart/list")

		reply := hasty.Do("GET /user/shoppingCart/list").Refused(http.StatusTooManyRequests, "request.too_fast")
		assert.Contains(t, reply.Get("msg").String(), "稍后再试")
		seconds, err := strconv.Atoi(reply.Header.Get("Retry-After"))
		require.NoError(t, err)
		assert.InDelta(t, 570, seconds, 30)
	})
	t.Run("staff are limited only on uploads and exports", func(t *testing.T) {
		owner := p.owner(t, p.a)
		assert.Equal(t, 5, refused(owner, "POST /admin/common/upload"))
		assert.Equal(t, 5, refused(owner, "GET /admin/report/export"))
		assert.Zero(t, refused(owner, "GET /admin/order/statistics"))
	})
	t.Run("sign-up counts by the peer's address, whatever its headers say", func(t *testing.T) {
		assert.Equal(t, 5, refused(visitor(t, p.a).With("X-Forwarded-For", "192.0.2.1"), "POST /user/user/register"))
		assert.Equal(t, 8, refused(visitor(t, p.a).With("X-Forwarded-For", "192.0.2.2"), "POST /user/user/register"))
		assert.Equal(t, 5, refused(from(visitor(t, p.a), "127.0.0.2"), "POST /user/user/register"))
		assert.Equal(t, 1, strings.Count(p.a.Log(), "--trusted-proxy"))
	})
	t.Run("200 diners on one Wi-Fi do not block each other", func(t *testing.T) {
		visit := []string{"GET /user/shop/info", "GET /user/menu/stock", "GET /user/category/list"}
		assert.Equal(t, map[int]int{http.StatusOK: 200}, statuses(200, func(i int) apitest.Reply {
			c := p.either(visitor(t, p.a), i)
			for _, page := range visit {
				assert.True(t, c.Do(page).Succeeded(), page)
			}
			login := c.Do("POST /user/user/login", M{"code": fmt.Sprint("canteen", i)})
			return c.AsDiner(login.Get("data")).Do("GET /user/category/list")
		}))
	})
	t.Run("a guesser is stopped and the owner is not", func(t *testing.T) {
		login := func(c *client, password string) apitest.Reply {
			return c.Do("POST /admin/employee/login", M{"username": "admin", "password": password})
		}
		known, _, _ := strings.Cut(login(visitor(t, p.a), demo.OwnerPassword).Header.Get("Set-Cookie"), ";")
		guesses := func(address string) map[int]int {
			guesser := from(visitor(t, p.a), address)
			return statuses(15, func(i int) apitest.Reply { return login(p.either(guesser, i), "wrong-guess") })
		}
		assert.Equal(t, map[int]int{http.StatusUnauthorized: 5, http.StatusTooManyRequests: 10}, guesses("127.0.0.3"))
		assert.Equal(t, map[int]int{http.StatusUnauthorized: 1, http.StatusTooManyRequests: 14}, guesses("127.0.0.4"), "the account is under attack")

		login(from(visitor(t, p.b), "127.0.0.3").With("Cookie", known), demo.OwnerPassword).Data()
		login(visitor(t, p.b), demo.OwnerPassword).Data()
	})
	t.Run("right passwords are not taken for an attack", func(t *testing.T) {
		for range 16 {
			visitor(t, p.a).Staff("admin", demo.OwnerPassword)
		}
		for range 2 {
			visitor(t, p.b).Do("POST /admin/employee/login", M{"username": "admin", "password": "mistyped"}).Refused(http.StatusUnauthorized, "auth.bad_credentials")
		}
	})
}
