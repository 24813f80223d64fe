package api_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/demo"
	"kaifan/internal/payment"
	"kaifan/internal/testkit/apitest"
)

const refund = "POST /admin/order/refund"

func TestRefundsByItemNeverExceedWhatWasPaid(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, diner := shop.Owner, shop.Diner("alice")
		diner.OK(cartAdd, M{"dishId": owner.AddDish("炒饭", 19.9), "number": 3})
		order := diner.Order(owner.AddDish("茶", 6), M{"mode": "delivery", "addressBookId": diner.AddAddress()})
		items := func(items ...M) M { return M{"id": order.ID, "reason": "少送", "items": items} }
		owner.Do(refund, items(M{"lineId": 1, "number": 1})).Refused(409, "refund.nothing_left")
		owner.Advance(diner.Pay(order, online), 5)

		one := items(M{"lineId": 1, "number": 1})
		one["expectedRefundedAmount"] = 0
		assert.Equal(t, map[string]int{"ok": 1, "order.wrong_state": 4}, outcomes(apitest.Together(5, func(int) Reply { return owner.Do(refund, one) })))
		blames(t, owner.Do(refund, items(M{"lineId": 2, "number": 1}, M{"lineId": 1, "number": 3})), "items.1.number")
		blames(t, owner.Do(refund, items(M{"lineId": 2, "number": 1}, M{"lineId": 2, "number": 1})), "items.1.number")
		blames(t, owner.Do(refund, items(M{"lineId": 3, "number": 1})), "items.0.lineId")
		has(t, owner.Details(order), M{"status": 5, "payStatus": 1, "amount": 75.7, "refundedAmount": 20.9, "orderDetailList.#.refundedNumber": L{1, 0}})
		has(t, owner.OK("GET /admin/workspace/businessData"), M{"turnover": 54.8, "validOrderCount": 1})

		owner.OK("PUT /admin/order/cancel", M{"id": order.ID})
		owner.Do(refund, items(M{"lineId": 2, "number": 1})).Refused(409, "refund.nothing_left")
		has(t, owner.Details(order), M{"payStatus": 2, "refunds.#.amount": L{20.9, 54.8}})
		has(t, owner.OK("GET /admin/workspace/businessData"), M{"turnover": 0, "validOrderCount": 0, "unitPrice": 0})
	})
}

func TestMoneyCountsOnceHoweverItArrives(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, dish, diner := shop.Owner, shop.Owner.AddDish("面", 27), shop.Diner("alice")
		receive := func(receipt payment.Receipt) error { return shop.App.Checkout.Receive(t.Context(), receipt) }

		// A notice for the wrong amount is refused, and one repeated after the rider has left changes nothing.
		order := diner.Order(dish)
		receipt := startPaying(shop, diner, order)
		short := receipt
		short.Amount = 1
		require.ErrorIs(t, receive(short), payment.ErrWrongAmount)
		require.NoError(t, receive(receipt))
		before := owner.Details(owner.Advance(order, 4))
		require.NoError(t, receive(receipt))
		assert.Equal(t, before.Raw, owner.Details(order).Raw)

		// The diner turns to cash, and the online payment that was closed goes through after all.
		order = diner.Order(dish)
		receipt = startPaying(shop, diner, order)
		awaits(t, shop, diner.Pay(order, handover), "payments.0.state", "closed")
		owner.Advance(order, 5)
		require.NoError(t, receive(receipt))
		has(t, awaits(t, shop, order, "refunds.0.state", "done"), M{
			"status": 5, "payStatus": 1, "refundedAmount": 0, "payments.#.surplus": L{true, false}, "refunds.#.amount": L{28},
		})

		order = diner.Order(dish)
		startPaying(shop, diner, order)
		diner.OK(order.Path("PUT /user/order/cancel/%d"))
		awaits(t, shop, order, "payments.0.state", "closed")
	}, paysLate)
}

// troubledProvider cannot be reached for its first refund, and lacks the balance for its second.
type troubledProvider struct {
	demo.Provider
	asked atomic.Int32
}

func (p *troubledProvider) Refund(context.Context, payment.Payment, payment.Refund) (payment.RefundProgress, error) {
	switch p.asked.Add(1) {
	case 1:
		return payment.RefundProgress{}, payment.ErrProviderFailure
	case 2:
		return payment.RefundProgress{State: payment.Failed, Failure: "余额不足"}, nil
	}
	return payment.RefundProgress{State: payment.Done}, nil
}

func TestAFailedRefundShowsAndCanBeSentAgain(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		diner := shop.Diner("alice")
		order := diner.Pay(diner.Order(shop.Owner.AddDish("面", 11)), online)
		shop.Owner.OK("PUT /admin/order/rejection", M{"id": order.ID})
		failed := awaits(t, shop, order, "refunds.0.state", "failed").Get("refunds.0")
		has(t, failed, M{"amount": 12, "failure": "余额不足"})

		retry := "PUT /admin/refund/retry/" + failed.Get("id").Raw
		shop.Owner.OK(retry)
		shop.Owner.Do(retry).Refused(409, "refund.not_failed")
		has(t, awaits(t, shop, order, "refunds.0.state", "done"), M{"refunds.#.number": L{failed.Get("number").Str}})
		assert.EqualValues(t, 3, shop.Config.Provider.(*troubledProvider).asked.Load())
	}, func(config *app.Config) { config.Provider = &troubledProvider{} })
}
