package apitest

import (
	"crypto/rand"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// patience is how long a test waits for something that should happen at once.
const patience = 30 * time.Second

// Staff logs an employee in.
func (c *Client) Staff(username, password string) *Client {
	c.T.Helper()
	return c.as("token", c.OK("POST /admin/employee/login", M{"username": username, "password": password}))
}

// Diner logs in by code.
func (c *Client) Diner(code string) *Client {
	c.T.Helper()
	return c.AsDiner(c.OK("POST /user/user/login", M{"code": code}))
}

// AsDiner returns the caller that a diner's login reply stands for.
func (c *Client) AsDiner(login gjson.Result) *Client { return c.as("authentication", login) }

func (c *Client) as(header string, login gjson.Result) *Client {
	caller := NewClient(c.T, c.URL).With(header, login.Get("token").String())
	caller.ID, caller.Transport = login.Get("id").Int(), c.Transport
	return caller
}

// Hire has an owner add an employee of a role, and logs them in.
func (c *Client) Hire(role string) *Client {
	c.T.Helper()
	username := role + strings.ToLower(rand.Text()[:6])
	created := c.OK("POST /admin/employee", M{"username": username, "name": role, "role": role})
	return c.Staff(username, created.Get("password").String())
}

// AddCategory adds an enabled category: of dishes for kind 1, of set meals for 2.
func (c *Client) AddCategory(kind int) int64 {
	c.T.Helper()
	return c.OK("POST /admin/category", M{"name": rand.Text()[:10], "type": kind, "status": 1}).Get("id").Int()
}

// AddDish puts a dish on sale, in a category of its own unless more says otherwise.
func (c *Client) AddDish(name string, price float64, more ...M) int64 {
	c.T.Helper()
	dish := merged(M{"name": name, "price": price, "status": 1}, more)
	if dish["categoryId"] == nil {
		dish["categoryId"] = c.AddCategory(1)
	}
	return c.OK("POST /admin/dish", dish).Get("id").Int()
}

// AddAddress adds an address to a diner's book.
func (c *Client) AddAddress(more ...M) int64 {
	c.T.Helper()
	return c.OK("POST /user/addressBook", merged(M{"consignee": "李女士", "phone": "13800138000", "detail": "桂花巷 8 号"}, more)).Get("id").Int()
}

func merged(base M, more []M) M {
	for _, fields := range more {
		maps.Copy(base, fields)
	}
	return base
}

// Order is one that a test has placed.
type Order struct {
	ID     int64
	Number string
}

// Path fills the order's id into an operation such as "PUT /admin/order/complete/%d".
func (o Order) Path(operation string) string { return fmt.Sprintf(operation, o.ID) }

// Order has a diner order one of a dish, for pickup unless more says otherwise.
func (c *Client) Order(dishID int64, more ...M) Order {
	c.T.Helper()
	c.OK("POST /user/shoppingCart/add", M{"dishId": dishID})
	submitted := c.OK("POST /user/order/submit", merged(M{"mode": "pickup"}, more))
	return Order{submitted.Get("id").Int(), submitted.Get("orderNumber").String()}
}

// Pay pays online for method 1, or chooses to pay on handover for 3.
func (c *Client) Pay(o Order, method int) Order {
	c.T.Helper()
	c.OK("PUT /user/order/payment", M{"orderNumber": o.Number, "payMethod": method})
	return o
}

// Advance has staff take a waiting order on to a status from 3 to 5.
func (c *Client) Advance(o Order, status int) Order {
	c.T.Helper()
	for _, step := range []string{"PUT /admin/order/confirm?id=%d", "PUT /admin/order/delivery/%d", "PUT /admin/order/complete/%d"}[:status-2] {
		c.OK(o.Path(step), M{"id": o.ID})
	}
	return o
}

// Details has staff read an order.
func (c *Client) Details(o Order) gjson.Result {
	c.T.Helper()
	return c.OK(o.Path("GET /admin/order/details/%d"))
}

// Eventually polls, on the test's goroutine, until something holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting until "+what)
	}
}

// Together runs count calls at once and returns their replies.
func Together(count int, call func(i int) Reply) []Reply {
	replies, start := make([]Reply, count), make(chan struct{})
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() {
			<-start
			replies[i] = call(i)
		})
	}
	close(start)
	calls.Wait()
	return replies
}

// Socket is an open WebSocket.
type Socket struct {
	t testing.TB
	*websocket.Conn
}

// Socket opens the caller's WebSocket with a ticket.
func (c *Client) Socket() Socket {
	c.T.Helper()
	side := "user"
	if c.Header.Get("token") != "" {
		side = "admin"
	}
	socket, status := c.Dial("/ws/test?ticket=" + c.OK("POST /"+side+"/socket/ticket").Get("ticket").String())
	require.Equal(c.T, 101, status)
	return socket
}

// Dial tries a handshake with the caller's headers, and returns its status.
func (c *Client) Dial(path string) (Socket, int) {
	c.T.Helper()
	dialer := *websocket.DefaultDialer
	if c.Transport != nil {
		dialer.TLSClientConfig = c.Transport.TLSClientConfig
	}
	conn, response, err := dialer.Dial("ws"+strings.TrimPrefix(c.URL, "http")+path, c.Header)
	require.NotNil(c.T, response, err)
	_ = response.Body.Close()
	if err == nil {
		c.T.Cleanup(func() { _ = conn.Close() })
	}
	return Socket{c.T, conn}, response.StatusCode
}

// Next returns the next frame that is not a heartbeat.
func (s Socket) Next() gjson.Result {
	s.t.Helper()
	require.NoError(s.t, s.SetReadDeadline(time.Now().Add(patience)))
	for {
		_, frame, err := s.ReadMessage()
		require.NoError(s.t, err)
		if parsed := gjson.ParseBytes(frame); parsed.Get("type").Int() != 0 {
			return parsed
		}
	}
}
