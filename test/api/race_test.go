package api_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/demo"
	"kaifan/internal/payment"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
	"kaifan/internal/testkit/apitest"
)

// force makes two changes of one order overlap, with first ahead: it is held just before it writes
// the order, having read it, until second is at the order's lock. Each is given an SQL observer.
func force(first, second func(observe func(query string))) {
	held, release, arrived := make(chan struct{}), make(chan struct{}), make(chan struct{})
	hold, arrive := sync.OnceFunc(func() { close(held) }), sync.OnceFunc(func() { close(arrived) })
	var both sync.WaitGroup
	both.Go(func() {
		defer hold()
		first(func(query string) {
			if strings.HasPrefix(query, "UPDATE orders") {
				hold()
				<-release
			}
		})
	})
	<-held
	both.Go(func() {
		second(func(query string) {
			if strings.HasSuffix(query, "FOR UPDATE") {
				arrive()
			}
		})
	})
	select {
	case <-arrived:
	case <-time.After(200 * time.Millisecond): // SQLite waits before any statement. The winner is the same however long this is.
	}
	close(release)
	both.Wait()
}

func TestCancelAgainstAcceptHasOneWinner(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish, diner := shop.Owner.AddDish("面", 10), shop.Diner("alice")
		var order Order
		var cancelled, accepted gjson.Result
		cancel := func(observe func(string)) {
			cancelled = observed(shop, diner, order.Path("PUT /user/order/cancel/%d"), "", observe)
		}
		accept := func(observe func(string)) {
			accepted = observed(shop, shop.Owner, "PUT /admin/order/confirm", order.Path(`{"id":%d}`), observe)
		}

		order = diner.Pay(diner.Order(dish), online)
		force(cancel, accept)
		has(t, cancelled, M{"code": 1})
		has(t, accepted, M{"error": "order.wrong_state"})
		has(t, shop.Owner.Details(order), M{"status": 6, "refunds.#.amount": L{11}})

		order = diner.Pay(diner.Order(dish), online)
		force(accept, cancel)
		has(t, accepted, M{"code": 1})
		has(t, cancelled, M{"error": "order.wrong_state"})
		has(t, shop.Owner.Details(order), M{"status": 3, "refunds": L{}})
	})
}

// lateProvider leaves a payment open, as a real one does, until the test delivers its receipt.
type lateProvider struct{ demo.Provider }

func (l lateProvider) Prepay(ctx context.Context, p payment.Payment, purchase payment.Purchase) (payment.Prepay, error) {
	prepay, err := l.Provider.Prepay(ctx, p, purchase)
	prepay.Receipt = nil
	return prepay, err
}

func paysLate(config *app.Config) { config.Provider = lateProvider{} }

// startPaying opens an order's online payment and returns the receipt that would settle it.
func startPaying(shop *Shop, diner *Client, o Order) payment.Receipt {
	shop.T.Helper()
	p := shop.Owner.Details(diner.Pay(o, online)).Get("payments.0")
	amount, err := money.Parse(p.Get("amount").Raw)
	require.NoError(shop.T, err)
	return payment.Receipt{Number: p.Get("number").Str, Reference: "receipt-" + o.Number, Amount: amount}
}

func TestPaymentAgainstTimeoutHasOneWinnerAndLateMoneyGoesBack(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish, diner := shop.Owner.AddDish("面", 10), shop.Diner("alice")
		shop.Owner.OK("PUT /admin/shop/settings", M{"acceptWithinMinutes": 600})
		var receipt payment.Receipt
		pay := func(observe func(string)) {
			assert.NoError(t, shop.App.Checkout.Receive(db.Observe(t.Context(), observe), receipt))
		}
		expire := func(observe func(string)) {
			shop.Clock.Advance(16 * time.Minute)
			assert.NoError(t, shop.App.Checkout.ExpireUnpaid(db.Observe(t.Context(), observe)))
		}

		order := diner.Order(dish)
		receipt = startPaying(shop, diner, order)
		force(pay, expire)
		has(t, shop.Owner.Details(order), M{"status": 2, "payStatus": 1, "cancelTime": nil, "refunds": L{}})

		order = diner.Order(dish)
		receipt = startPaying(shop, diner, order)
		force(expire, pay)
		has(t, awaits(t, shop, order, "refunds.0.state", "done"), M{
			"status": 6, "payStatus": 2, "refunds.#.amount": L{11}, "timeline.#.action": L{"placed", "expired", "refunded"},
		})
	}, paysLate)
}

func TestTwentyAtOnceOnTwoNodes(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish, nodes := shop.Owner.AddDish("面", 10), []string{shop.URL, shop.AnotherNode().URL}
		twenty := func(caller *Client, operation string, body M) []Reply {
			return apitest.Together(20, func(i int) Reply { return caller.At(nodes[i%2]).Do(operation, body) })
		}
		logins := twenty(shop.Client, "POST /user/user/login", M{"code": "alice"})
		assert.Equal(t, map[string]int{"ok": 20}, outcomes(logins))
		has(t, shop.Owner.OK("GET /admin/diner/page"), M{"total": 1})
		diner := shop.AsDiner(logins[0].Data())

		assert.Equal(t, map[string]int{"ok": 20}, outcomes(twenty(diner, cartAdd, M{"dishId": dish})))
		has(t, diner.OK(cartList), M{"#.number": L{20}})
		assert.Equal(t, map[string]int{"ok": 1, "order.empty_cart": 19}, outcomes(twenty(diner, submit, M{"mode": "pickup"})))
		history := diner.OK("GET /user/order/historyOrders")
		has(t, history, M{"records.#.amount": L{220}})

		order := Order{ID: history.Get("records.0.id").Int(), Number: history.Get("records.0.number").Str}
		twenty(diner, "PUT /user/order/payment", M{"orderNumber": order.Number})
		assert.Equal(t, map[string]int{"ok": 1, "order.wrong_state": 19}, outcomes(twenty(shop.Owner, "PUT /admin/order/cancel", M{"id": order.ID})))
		has(t, shop.Owner.Details(order), M{"payments.#.amount": L{220}, "refunds.#.amount": L{220}})

		// What is added during a submit is either ordered or still in the cart.
		apitest.Together(24, func(i int) Reply {
			if i%6 == 5 {
				return diner.At(nodes[i/6%2]).Do(submit, M{"mode": "pickup"})
			}
			return diner.At(nodes[i%2]).Do(cartAdd, M{"dishId": dish})
		})
		portions := diner.OK(cartList).Get("0.number").Int()
		for _, ordered := range diner.OK("GET /user/order/historyOrders?status=1").Get("records.#.orderDetailList.0.number").Array() {
			portions += ordered.Int()
		}
		assert.EqualValues(t, 20, portions)
	})
}
