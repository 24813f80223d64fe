package api_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/testkit/apitest"
)

// begin opens a connection and sends the start of a request.
func begin(t *testing.T, shop *Shop, start string) net.Conn {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(shop.URL, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(30*time.Second)))
	_, _ = io.WriteString(conn, start) // The node may refuse it before it is all sent.
	return conn
}

// unfinishedLogin is a request that lacks its last byte.
func unfinishedLogin(length int) string {
	return fmt.Sprintf("POST /user/user/login HTTP/1.1\r\nHost: shop\r\nContent-Length: %d\r\n\r\n%s", length, paddedLogin(length-1))
}

func paddedLogin(length int) string {
	const login = `{"code":"padded"}`
	return login + strings.Repeat(" ", length-len(login))
}

func answerOn(t *testing.T, conn net.Conn) (status int, closes bool) {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode, response.Close
}

func TestRequestsBeyondTheLimitAreShedButSocketsAndChecksAreNot(t *testing.T) {
	t.Parallel()
	const limit = 3
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()}, func(config *app.Config) { config.MaxRequests = limit })
	for range limit {
		shop.Owner.Socket()
	}
	ticket := shop.Owner.OK("POST /admin/socket/ticket").Get("ticket").Str

	var held []net.Conn
	for range limit {
		// The node says "go on" once the request is in hand.
		conn := begin(t, shop, strings.Replace(unfinishedLogin(100), "Host:", "Expect: 100-continue\r\nHost:", 1))
		status, _ := answerOn(t, conn)
		require.Equal(t, http.StatusContinue, status)
		held = append(held, conn)
	}
	assert.Equal(t, "1", shop.Do("GET /user/menu").Refused(503, "server.busy").Header.Get("Retry-After"))
	_, handshake := shop.Dial("/ws/test?ticket=" + ticket)
	assert.Equal(t, []int{101, 200, 200}, []int{handshake, shop.Do("GET /healthz").Status, shop.Do("GET /readyz").Status})

	for _, conn := range held {
		_, err := io.WriteString(conn, " ")
		require.NoError(t, err)
		status, _ := answerOn(t, conn)
		assert.Equal(t, http.StatusOK, status)
	}
	shop.OK("GET /user/menu")
}

func TestLargeBodiesShareABudgetThatOrdersDoNotNeed(t *testing.T) {
	t.Parallel()
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()})
	const sent, budget = 72, 64
	held, answers := make([]net.Conn, sent), make(chan string, sent)
	says(t, shop.Do("POST /user/user/login", paddedLogin(64<<10+1)).Refused(413, "request.too_large"), "内容过大，不能超过 64 KB")
	diner := shop.Diner("alice")
	withToken := strings.Replace(unfinishedLogin(1<<20), "Host:", "Authentication: "+diner.Header.Get("authentication")+"\r\nHost:", 1)
	for i := range held {
		held[i] = begin(t, shop, withToken)
		go func() {
			line, _ := bufio.NewReader(held[i]).ReadString('\r')
			answers <- line
		}()
	}
	for range sent - budget {
		require.Contains(t, <-answers, "503")
	}
	diner.Pay(diner.Order(shop.Owner.AddDish("面", 10)), online)

	for _, conn := range held {
		require.NoError(t, conn.Close())
	}
	apitest.Eventually(t, "the budget is free again", func() bool {
		reply, _ := diner.Try("POST /user/user/login", paddedLogin(1<<20))
		return reply.Succeeded()
	})
}

func TestSlowClientsAreDropped(t *testing.T) {
	t.Parallel()
	const short, long, health = 200 * time.Millisecond, time.Hour, "GET /healthz HTTP/1.1\r\nHost: shop\r\n"
	for name, slow := range map[string]struct {
		timeouts   app.Timeouts
		sent, said string
	}{
		"silence":   {app.Timeouts{Header: short, Request: long, Reply: long, Idle: long}, "", ""},
		"header":    {app.Timeouts{Header: short, Request: long, Reply: long, Idle: long}, health, ""},
		"body":      {app.Timeouts{Header: long, Request: 5 * short, Reply: long, Idle: long}, unfinishedLogin(100), "request.malformed"},
		"no token":  {app.Timeouts{Header: 5 * short, Request: long, Reply: long, Idle: long}, unfinishedLogin(100), "request.malformed"},
		"next call": {app.Timeouts{Header: long, Request: long, Reply: long, Idle: short}, health + "\r\n", "alive"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			said, err := io.ReadAll(begin(t, impatientNode(t, slow.timeouts), slow.sent))
			require.NoError(t, err, "the node closes the connection")
			assert.Contains(t, string(said), slow.said)
		})
	}
	t.Run("reader", func(t *testing.T) {
		t.Parallel()
		node := impatientNode(t, app.Timeouts{Header: long, Request: long, Reply: short, Idle: long})
		conn := begin(t, node, "")
		// It asks and never reads, until the buffers are full and the node hangs up.
		apitest.Eventually(t, "the node has hung up", func() bool {
			_, err := io.WriteString(conn, strings.Repeat("GET /openapi.json HTTP/1.1\r\nHost: shop\r\n\r\n", 4))
			return err != nil
		})
	})
}

// impatientNode is a second node, as setting a shop up under short timeouts would fail on a busy machine.
func impatientNode(t *testing.T, timeouts app.Timeouts) *Shop {
	t.Helper()
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()})
	shop.Config.Timeouts = timeouts
	return shop.AnotherNode()
}

func TestAStoppingNodeStillAnswersOnAnOpenConnectionAndSaysThatItCloses(t *testing.T) {
	t.Parallel()
	const request = "GET /healthz HTTP/1.1\r\nHost: shop\r\n\r\n"
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()})
	conn := begin(t, shop, request)
	_, closes := answerOn(t, conn)
	go shop.Stop()
	for !closes {
		_, err := io.WriteString(conn, request)
		require.NoError(t, err)
		var status int
		status, closes = answerOn(t, conn)
		require.Equal(t, http.StatusOK, status)
	}
}
