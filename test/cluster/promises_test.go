package cluster_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
)

// tenOnTheMenu is the limit that admitsOfARush relies on.
var tenOnTheMenu = []string{"--limit", "menu=10/10m"}

// rush has one diner send 200 requests at once over both nodes, and counts the statuses.
func (p *pair) rush(t *testing.T) map[int]int {
	t.Helper()
	diner := visitor(t, p.a).Diner(rand.Text())
	return statuses(200, func(i int) apitest.Reply { return p.either(diner, i).Do("GET /user/category/list") })
}

func admitting(count int) map[int]int {
	return map[int]int{http.StatusOK: count, http.StatusTooManyRequests: 200 - count}
}

func (p *pair) admitsOfARush(t *testing.T, want int) {
	t.Helper()
	assert.Equal(t, admitting(want), p.rush(t))
}

// ringsOnTheOtherNode pays for orders on one node and hears each, once, on both.
func (p *pair) ringsOnTheOtherNode(t *testing.T) {
	t.Helper()
	far, near := p.owner(t, p.b).Socket(), p.owner(t, p.a).Socket()
	within(t, 2*time.Second, func(int) time.Time {
		diner := visitor(t, p.a).Diner(rand.Text())
		order := diner.Order(p.dish)
		paying := time.Now()
		diner.Pay(order, 1)
		assert.Equal(t, []int64{order.ID, order.ID}, []int64{nextRing(far), nextRing(near)})
		return paying
	})
}

func nextRing(socket apitest.Socket) (orderID int64) {
	for {
		if frame := socket.Next(); frame.Get("type").Int() == 1 {
			return frame.Get("orderId").Int()
		}
	}
}

func (p *pair) shownName(c *client) string {
	return c.OK(fmt.Sprint("GET /user/dish/", p.dish)).Get("name").String()
}

// menuFollowsAChange renames a dish that both nodes have cached.
func (p *pair) menuFollowsAChange(t *testing.T) {
	t.Helper()
	within(t, time.Second, func(int) time.Time {
		name := rand.Text()[:10]
		p.shownName(visitor(t, p.b))
		p.owner(t, p.a).OK("PUT /admin/dish", M{"id": p.dish, "name": name})
		changed := time.Now()
		require.Equal(t, name, p.shownName(visitor(t, p.a)))
		apitest.Eventually(t, "the other node follows", func() bool { return p.shownName(visitor(t, p.b)) == name })
		return changed
	})
}

// sessionsAndSettingsHold uses on one node what was issued, revoked or set on the other.
func (p *pair) sessionsAndSettingsHold(t *testing.T) {
	t.Helper()
	diner := visitor(t, p.a).Diner(rand.Text())
	path := "/ws/test?ticket=" + diner.OK("POST /user/socket/ticket").Get("ticket").String()
	socket, first := diner.At(p.b.URL).Dial(path)
	_, second := diner.Dial(path)
	require.Equal(t, []int{http.StatusSwitchingProtocols, http.StatusUnauthorized}, []int{first, second})

	diner.At(p.b.URL).OK("GET /user/user/me")
	diner.OK("POST /user/user/logout")
	require.NoError(t, socket.SetReadDeadline(time.Now().Add(15*time.Second)))
	_, _, err := socket.ReadMessage()
	require.ErrorContains(t, err, "close")
	diner.At(p.b.URL).Do("GET /user/user/me").Refused(http.StatusUnauthorized, "auth.login_needed")

	notice := rand.Text()
	p.owner(t, p.a).OK("PUT /admin/shop/settings", M{"notice": notice})
	apitest.Eventually(t, "the other node has the setting", func() bool {
		return visitor(t, p.b).OK("GET /user/shop/info").Get("notice").String() == notice
	})
}

// behavesAsOne checks every promise that spans nodes. admitted is what a limit of ten lets through both.
func (p *pair) behavesAsOne(t *testing.T, admitted int) {
	t.Helper()
	p.ringsOnTheOtherNode(t)
	p.menuFollowsAChange(t)
	p.sessionsAndSettingsHold(t)
	p.admitsOfARush(t, admitted)
}
