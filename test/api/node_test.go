package api_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/demo"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/testkit/apitest"
)

func TestLogsCarryTheRequestIDAndNoSecret(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer // The handler lines up its writers, and the node has stopped before it is read.
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()}, func(config *app.Config) {
		config.Log = slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	diner := register(shop, "13800138000")
	issued := shop.Owner.OK("POST /admin/employee", M{"username": "wang", "name": "王"}).Get("password").Str
	refused := tryLogin(shop, "typed-in-the-wrong-box", issued)
	shop.Do("POST /admin/employee/login", `{"password":"cut-short`)
	shop.Diner("a-login-code")
	ticket := diner.OK("POST /user/socket/ticket").Get("ticket").Str
	shop.Do("GET /ws/x?ticket=" + ticket)
	shop.Owner.Do("GET /admin/order/conditionSearch?phone=13800138000")
	shop.Stop()

	for _, secret := range []string{
		shop.Owner.Header.Get("token"), diner.Header.Get("authentication"), ticket, issued,
		"noodles-4-me", "typed-in-the-wrong-box", "cut-short", "a-login-code", "13800138000",
	} {
		assert.NotContains(t, log.String(), secret)
	}
	line := gjson.Get(log.String(), `..#(request_id=="`+refused.Header.Get("X-Request-Id")+`")`)
	has(t, line, M{"route": "/admin/employee/login", "status": 401, "error": "auth.bad_credentials"})
}

func TestAFaultOnAQuietRouteIsLoggedUnderTheIDInItsReply(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()}, func(config *app.Config) { config.Log = slog.New(slog.NewJSONHandler(&log, nil)) })
	diner := shop.Diner("alice")
	diner.OK(cartList)
	_, err := shop.App.DB.Exec(t.Context(), "DROP TABLE carts")
	require.NoError(t, err)
	failed := served(t.Context(), shop, diner, cartList, "")
	shop.Stop()
	has(t, gjson.Get(log.String(), `..#(route=="/user/shoppingCart/list")#`), M{"#.status": L{500}, "0.request_id": failed.Result().Header.Get("X-Request-Id")})
}

// stalledProvider holds a payment until it is told to go on.
type stalledProvider struct {
	demo.Provider
	entered, resume chan struct{}
}

func (s stalledProvider) Prepay(ctx context.Context, p payment.Payment, purchase payment.Purchase) (payment.Prepay, error) {
	close(s.entered)
	<-s.resume
	return s.Provider.Prepay(ctx, p, purchase)
}

func TestShutdownFinishesTheRequestsThatItHas(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		provider, diner, bell := shop.Config.Provider.(stalledProvider), shop.Diner("alice"), shop.Owner.Socket()
		order := diner.Order(shop.Owner.AddDish("面", 10))
		var paid Reply
		var running sync.WaitGroup
		running.Go(func() { paid = diner.Do("PUT /user/order/payment", M{"orderNumber": order.Number}) })
		<-provider.entered
		running.Go(shop.Stop)
		apitest.Eventually(t, "new requests are turned away", func() bool {
			_, err := shop.Try("GET /healthz")
			return err != nil
		})
		close(provider.resume)
		running.Wait()

		has(t, paid.Data(), M{"paid": true})
		has(t, shop.AnotherNode().Owner.Details(order), M{"status": 2})
		require.NoError(t, bell.SetReadDeadline(time.Now().Add(time.Minute)))
		var err error
		for err == nil {
			_, _, err = bell.ReadMessage()
		}
		assert.True(t, websocket.IsCloseError(err, websocket.CloseAbnormalClosure), "the socket is closed, not %v", err)
	}, func(config *app.Config) {
		config.Provider = stalledProvider{entered: make(chan struct{}), resume: make(chan struct{})}
	})
}

func TestNodesThatStartTogetherMakeOneShop(t *testing.T) {
	t.Parallel()
	for name, storage := range apitest.Storages {
		t.Run(name, func(t *testing.T) {
			config := app.Config{Storage: storage(t), Limits: middleware.DefaultLimits(), Clock: clock.System{}, Log: slog.New(slog.DiscardHandler)}
			var passwords atomic.Int32
			var starts sync.WaitGroup
			for range 4 {
				starts.Go(func() {
					if node, err := app.New(t.Context(), config); assert.NoError(t, err) {
						if node.IssuedPassword != "" {
							passwords.Add(1)
						}
						assert.NoError(t, node.Close())
					}
				})
			}
			starts.Wait()
			assert.EqualValues(t, 1, passwords.Load(), "nodes that show the owner's password")

			d, format, err := config.Open(t.Context(), config.Clock)
			require.NoError(t, err)
			_, err = d.Exec(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (?, TRUE)", format+1)
			require.NoError(t, errors.Join(err, d.Close()))
			_, err = app.New(t.Context(), config)
			assert.ErrorContains(t, err, "install a newer Kaifan")
		})
	}
}

func TestTheSampleShopIsReadyToTry(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		menu := shop.OK("GET /user/menu")
		has(t, menu, M{"dishes.#": 25, "setmeals.#": 4})
		for _, picture := range menu.Get("[dishes.#.image,setmeals.#.image]|@flatten").Array() {
			assert.Equal(t, "image/jpeg", shop.Do("GET "+picture.Str).Header.Get("Content-Type"))
		}
		has(t, shop.AnotherNode().Owner.OK("GET /admin/order/conditionSearch"), M{"total": 200})
		diner := shop.Diner("alice")
		shop.Owner.Advance(diner.Pay(diner.Order(menu.Get("dishes.0.id").Int()), online), 5)
		for _, page := range []string{"/", "/m/", "/swagger/index.html", "/openapi.json", "/healthz", "/readyz"} {
			assert.Equal(t, 200, shop.Do("GET "+page).Status, page)
		}
	}, func(config *app.Config) { config.Sample, config.History = true, 200 })
}
