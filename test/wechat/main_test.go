// Package wechat_test runs the real WeChat clients over HTTP against a stand-in.
package wechat_test

import (
	"bytes"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/wechattest"
	"kaifan/internal/wechat"
)

func TestMain(m *testing.M) { nodes.Main(m) }

type M = apitest.M

// shop is a real shop that takes WeChat Pay, with one diner and a 28-yuan dish.
type shop struct {
	*apitest.Shop
	wx    *wechattest.WeChat
	log   *transcript
	diner *apitest.Client
	dish  int64
}

type transcript struct {
	sync.Mutex
	text bytes.Buffer
}

func (l *transcript) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(line)
}

func (l *transcript) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

var sqlite = apitest.Storages["sqlite"]

// open starts a shop. When the test ends, no secret may be in its log.
func open(t *testing.T, storage app.Storage, keys wechattest.Keys, options ...apitest.Option) *shop {
	s := &shop{log: &transcript{}}
	t.Cleanup(func() { assertNoSecrets(t, s.log.String()) })
	connect := func(config *app.Config) {
		s.wx = wechattest.New(t, config.Clock.Now, keys)
		credentials, err := wechat.Load(s.wx.Environment(), wechattest.PublicURL)
		require.NoError(t, err)
		config.WeChat, config.PublicURL = credentials, wechattest.PublicURL
		config.Log = slog.New(slog.NewTextHandler(s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	s.Shop = apitest.New(t, storage, append([]apitest.Option{apitest.Real, connect}, options...)...)
	s.wx.CallBack(s.URL)
	s.Owner.OK("PUT /admin/shop/settings", M{"packingFee": 0, "deliveryFee": 0, "payOnHandover": true, "maxOpenOrders": 1000, "acceptWithinMinutes": 600})
	s.dish = s.Owner.AddDish("牛肉面🍜,大碗", 28)
	if s.App.WeChat.Pay != nil && s.Config.WeChat.AppSecret == wechattest.AppSecret {
		s.diner = s.Diner(s.wx.Code("alice"))
	}
	return s
}

func assertNoSecrets(t *testing.T, text string) {
	for _, secret := range []string{wechattest.AppSecret, wechattest.APIv3Key, wechattest.SessionKey, "access-token-", "PRIVATE KEY"} {
		assert.NotContains(t, text, secret)
	}
}

// each runs a test on SQLite and on MySQL.
func each(t *testing.T, test func(*testing.T, *shop)) {
	t.Parallel()
	for name, storage := range apitest.Storages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t, storage(t), wechattest.PublicKey))
		})
	}
}

// one is for a test in which the database plays no special part.
func one(t *testing.T, options ...apitest.Option) *shop {
	t.Parallel()
	return open(t, sqlite(t), wechattest.PublicKey, options...)
}

// restart stops the node, cutting its calls to WeChat short, and starts another.
func (s *shop) restart() {
	s.Stop()
	s.Shop = s.AnotherNode()
	s.diner = s.diner.At(s.URL)
	s.wx.CallBack(s.URL)
}

func (s *shop) prepay(o apitest.Order) apitest.Reply {
	return s.diner.Do("PUT /user/order/payment", M{"orderNumber": o.Number, "payMethod": 1})
}

// pay has the diner pay at WeChat, and returns the payment's number. The shop has not been told.
func (s *shop) pay(o apitest.Order) string {
	number, err := s.wx.Pay(s.prepay(o).Data())
	require.NoError(s.T, err)
	return number
}

// paid returns an order that the shop knows to be paid.
func (s *shop) paid(more ...M) apitest.Order {
	o := s.diner.Order(s.dish, more...)
	s.pay(o)
	require.Zero(s.T, s.wx.Deliver())
	return o
}

func (s *shop) read(o apitest.Order, path string) gjson.Result { return s.Owner.Details(o).Get(path) }

func (s *shop) work() {
	_, err := s.App.Jobs.RunDue(s.T.Context())
	require.NoError(s.T, err)
}

func (s *shop) count(rows string) (count int) {
	require.NoError(s.T, s.App.DB.Get(s.T.Context(), &count, "SELECT COUNT(*) FROM "+rows))
	return count
}

// until lets the shop's time pass, some seconds at a go, until something holds.
func (s *shop) until(what string, holds func() bool) {
	s.T.Helper()
	apitest.Eventually(s.T, what, func() bool {
		if s.work(); holds() {
			return true
		}
		// A job in hand is left to finish, as it would be in real time.
		if s.count("jobs WHERE attempts = 1 AND last_error = ''") == 0 {
			s.Clock.Advance(10 * time.Second)
		}
		return false
	})
}

// await is until for a path in an order's details.
func (s *shop) await(o apitest.Order, path, want string) {
	s.T.Helper()
	s.until(path+" is "+want, func() bool { return s.read(o, path).String() == want })
}

func (s *shop) awaitRefunds(count int) {
	s.T.Helper()
	s.until("WeChat has the refunds", func() bool { return len(s.wx.Refunds()) == count })
}

func (s *shop) settle(state string) { s.wx.Settle(func() string { return state }) }

// refunded lets WeChat pay an order's one refund out, and waits for the shop to know.
func (s *shop) refunded(o apitest.Order) {
	s.T.Helper()
	s.awaitRefunds(1)
	s.settle("SUCCESS")
	s.wx.Deliver()
	s.await(o, "refunds.#.state", `["done"]`)
	s.assertBooks()
}

// assertBooks compares every payment and refund with WeChat's own, by number.
func (s *shop) assertBooks() {
	s.T.Helper()
	ours := func(query string) map[string]int64 {
		var rows []struct {
			Number string
			Amount int64
		}
		require.NoError(s.T, s.App.DB.Select(s.T.Context(), &rows, query))
		amounts := map[string]int64{}
		for _, row := range rows {
			amounts[row.Number] = row.Amount
		}
		return amounts
	}
	taken, returned := s.wx.Books()
	assert.Equal(s.T, taken, ours("SELECT number, amount FROM payments WHERE method = 'wechat' AND state = 'done'"))
	assert.Equal(s.T, returned, ours("SELECT r.number, r.amount FROM refunds r JOIN payments p ON p.id = r.payment_id WHERE p.method = 'wechat'"))
}
