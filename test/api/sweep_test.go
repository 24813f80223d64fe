package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
)

func TestTheScheduleEndsOrdersThatNobodyPaysForOrAccepts(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, dish, diner := shop.Owner, shop.Owner.AddDish("面", 10), shop.Diner("alice")
		unpaid, paid, promised := diner.Order(dish), diner.Pay(diner.Order(dish), online), diner.Pay(diner.Order(dish), handover)
		accepted, inHand := owner.Advance(diner.Pay(diner.Order(dish), online), 3), diner.Pay(diner.Order(dish), handover)
		owner.OK(inHand.Path("PUT /admin/order/collect/%d"))
		shop.Clock.Advance(5 * time.Minute)
		younger := diner.Order(dish)

		shop.Clock.Advance(10 * time.Minute)
		expired := awaits(t, shop, unpaid, "status", "6")
		has(t, expired, M{"cancelReason": "订单超时，自动取消", "payStatus": 0, "timeline.1.[action,actorKind]": L{"expired", ""}})
		assert.GreaterOrEqual(t, expired.Get("cancelTime").Str, expired.Get("payDeadline").Str)
		has(t, owner.Details(younger), M{"status": 1})
		has(t, owner.Details(paid), M{"status": 2})

		shop.Clock.Advance(16 * time.Minute)
		assert.Equal(t, 409, diner.Do("PUT /user/order/payment", M{"orderNumber": younger.Number}).Status, "too late, swept or not")
		has(t, awaits(t, shop, paid, "refunds.0.state", "done"), M{"status": 6, "payStatus": 2, "timeline.2.action": "lapsed"})
		has(t, awaits(t, shop, promised, "status", "6"), M{"payStatus": 0})
		require.NoError(t, shop.App.Checkout.CancelUnaccepted(t.Context()))
		has(t, owner.Details(accepted), M{"status": 3})
		has(t, owner.Details(inHand), M{"status": 2})
	})
}

func TestDeliveriesOutForHoursAreCompletedAtOneInTheMorning(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, dish, diner := shop.Owner, shop.Owner.AddDish("面", 10), shop.Diner("alice")
		paid, cash := owner.Advance(diner.Pay(diner.Order(dish), online), 4), owner.Advance(diner.Pay(diner.Order(dish), handover), 4)
		late := owner.Advance(diner.Pay(diner.Order(dish), online), 3)
		unmade := owner.Advance(diner.Pay(diner.Order(dish), online), 3)
		ringUp := func(cashTaken bool) apitest.Order {
			return apitest.Order{ID: owner.OK("POST /admin/order/counter", M{"mode": "pickup", "cashTaken": cashTaken, "items": L{M{"dishId": dish}}}).Get("id").Int()}
		}
		sold, owing := ringUp(true), ringUp(false)

		shop.Clock.Advance(12*time.Hour + 50*time.Minute)
		owner.OK(late.Path("PUT /admin/order/delivery/%d"))
		require.NoError(t, shop.App.Checkout.CompleteForgotten(t.Context()))
		has(t, owner.Details(paid), M{"status": 4})

		shop.Clock.Advance(10 * time.Minute)
		completed := awaits(t, shop, paid, "status", "5")
		has(t, completed, M{"timeline.4.[action,actorKind]": L{"auto_completed", ""}})
		assert.Contains(t, completed.Get("deliveryTime").Str, " 01:0")
		has(t, awaits(t, shop, cash, "status", "5"), M{"payStatus": 0, "payments": L{}})
		awaits(t, shop, sold, "status", "5")
		has(t, owner.Details(late), M{"status": 4})
		has(t, owner.Details(unmade), M{"status": 3})
		has(t, owner.Details(owing), M{"status": 3})
		owner.OK(cash.Path("PUT /admin/order/collect/%d"))

		// A shop whose computer is off at night catches up in the morning.
		shop.Stop()
		shop.Clock.Advance(32 * time.Hour)
		awaits(t, shop.AnotherNode(), late, "status", "5")
	})
}
