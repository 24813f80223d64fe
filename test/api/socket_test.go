package api_test

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/httpapi/hub"
	"kaifan/internal/order"
	"kaifan/internal/testkit/apitest"
)

func TestSocketsCarryEachSidesOwnNews(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, dish, alice, bob := shop.Owner, shop.Owner.AddDish("<b>面</b>", 10), shop.Diner("alice"), shop.Diner("bob")
		cookies := `user_info={%22id%22:1%2C%22name%22:%22店主%22}; username=admin; token=` + owner.Header.Get("token")
		stock, status := shop.With("Cookie", cookies).With("Origin", shop.URL).Dial("/ws/test")
		require.Equal(t, 101, status)
		console, elsewhere, hers, his := owner.Socket(), shop.AnotherNode().Owner.Socket(), alice.Socket(), bob.Socket()

		order := owner.Advance(alice.Pay(alice.Order(dish, M{"remark": "<img src=x>"}), online), 3)
		alice.OK(order.Path("GET /user/order/reminder/%d"))
		next := bob.Pay(bob.Order(dish), online)

		for socket, frames := range map[apitest.Socket][]L{
			console:   {{1, order, 2}, {3, order, 3}, {2, order, 3}, {1, next, 2}},
			elsewhere: {{1, order, 2}, {3, order, 3}, {2, order, 3}, {1, next, 2}},
			stock:     {{1, order, 2}, {2, order, 3}, {1, next, 2}},
			hers:      {{3, order, 2}, {3, order, 3}},
			his:       {{3, next, 2}},
		} {
			for _, frame := range frames {
				about := frame[1].(Order)
				has(t, socket.Next(), M{"type": frame[0], "orderId": about.ID, "status": frame[2], "content": "订单号：" + about.Number})
			}
		}

		owner.OK("POST /admin/employee/logout")
		for _, socket := range []apitest.Socket{console, elsewhere, stock} {
			_, _, err := socket.ReadMessage()
			assert.True(t, websocket.IsCloseError(err, websocket.CloseAbnormalClosure), "logging out ends the socket, not %v", err)
		}
	})
}

func TestASocketNeedsAFreshTicketOrACookieFromOurOwnPage(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		answers := func(want int, caller *Client, query string) {
			t.Helper()
			_, status := caller.Dial("/ws/abc" + query)
			assert.Equal(t, want, status)
		}
		ticket := func() string { return "?ticket=" + shop.Owner.OK("POST /admin/socket/ticket").Get("ticket").Str }
		token := shop.Owner.Header.Get("token")
		answers(401, shop.Client, "")
		answers(401, shop.Client, "?ticket="+token)
		answers(401, shop.With("Cookie", "token="+shop.Diner("alice").Header.Get("authentication")), "")
		for _, origin := range []string{"https://other.example", "http://127.0.0.1", "null"} {
			answers(403, shop.With("Cookie", "token="+token).With("Origin", origin), "")
		}

		once, stale := ticket(), ticket()
		answers(101, shop.Client, once)
		answers(401, shop.Client, once)
		answers(401, shop.AnotherNode().Client, once)
		shop.Clock.Advance(time.Minute)
		answers(401, shop.Client, stale)
		orphan := ticket()
		shop.Owner.OK("POST /admin/employee/logout")
		answers(401, shop.Client, orphan)
	})
}

// pipeEnd hands a handler one end of a pipe as its connection. A pipe has no buffer, so a reader that stops is felt at once.
type pipeEnd struct {
	*httptest.ResponseRecorder
	conn net.Conn
}

func (p pipeEnd) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return p.conn, bufio.NewReadWriter(bufio.NewReader(p.conn), bufio.NewWriter(p.conn)), nil
}

func dialPipe(t *testing.T, sockets *hub.Hub, token string) *websocket.Conn {
	t.Helper()
	near, far := net.Pipe()
	go func() {
		if request, err := http.ReadRequest(bufio.NewReader(far)); assert.NoError(t, err) {
			exchange, _ := gin.CreateTestContext(pipeEnd{httptest.NewRecorder(), far})
			exchange.Request = request
			sockets.Serve(exchange)
		}
	}()
	dialer := websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return near, nil }}
	conn, response, err := dialer.Dial("ws://localhost/ws/test", http.Header{"Cookie": {"token=" + token}})
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return conn
}

func TestTheServerPingsAndDropsASlowReaderWithoutWaiting(t *testing.T) {
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()})
	token := shop.Owner.Header.Get("token")
	synctest.Test(t, func(t *testing.T) {
		sockets := hub.New(shop.App.StaffSessions, shop.App.DinerSessions, "")
		defer sockets.Close()
		slow, quick := dialPipe(t, sockets, token), dialPipe(t, sockets, token)
		var pings, frames atomic.Int32
		pong := quick.PingHandler()
		quick.SetPingHandler(func(data string) error {
			pings.Add(1)
			return pong(data)
		})
		go func() {
			for _, _, err := quick.ReadMessage(); err == nil; _, _, err = quick.ReadMessage() {
				frames.Add(1)
			}
		}()

		began := time.Now()
		for range 600 {
			sockets.OrderNews(order.News{Action: order.Pay, DinerID: 1})
			synctest.Wait()
		}
		assert.EqualValues(t, 600, frames.Load())
		assert.Zero(t, time.Since(began), "no timer had to run out")
		_, _, err := slow.ReadMessage()
		require.Error(t, err)

		time.Sleep(5*time.Minute + time.Second)
		assert.EqualValues(t, 15, pings.Load())
		assert.EqualValues(t, 600, frames.Load(), "the stock console would show a text heartbeat as a reminder")
	})
}
