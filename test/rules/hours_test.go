package rules_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
)

func TestHoursHolidaysAndPausesSayWhenTheShopNextOpens(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		line, diner := M{"dishId": shop.Owner.AddDish("烤串", 5)}, shop.Diner("alice")
		today, tomorrow, after := date(shop, 0), date(shop, 1), date(shop, 2)
		shop.Owner.OK(settings, M{"holidays": []string{tomorrow}, "hours": []M{
			{"days": everyDay, "open": "11:00", "close": "14:00"}, {"days": everyDay, "open": "１８：００", "close": "2:00"},
		}})
		closedUntil := func(next string) {
			t.Helper()
			assert.JSONEq(t, fmt.Sprintf(`[false,"%s:00"]`, next), shop.OK("GET /user/shop/info").Get("[open,nextOpening]").Raw)
			assert.Zero(t, shop.OK("GET /user/shop/status").Int())
			tryOrder(diner, line).Refused(409, "shop.closed")
		}
		jump(shop, today, "14:00")
		closedUntil(today + " 18:00")
		jump(shop, tomorrow, "01:58")
		placed(tryOrder(diner, line))
		jump(shop, tomorrow, "02:00")
		closedUntil(after + " 11:00")

		jump(shop, after, "13:45")
		shop.Owner.OK("PUT /admin/shop/pause", M{"minutes": 30})
		closedUntil(after + " 18:00")
		jump(shop, after, "18:00")
		shop.Owner.OK("PUT /admin/shop/pause", M{"minutes": 30})
		info := shop.OK("GET /user/shop/info")
		assert.Contains(t, info.Get("nextOpening").String(), after+" 18:30")
		tryOrder(diner, line).Refused(409, "shop.closed")
		shop.Clock.Advance(30 * time.Minute)
		placed(tryOrder(diner, line))

		shop.Owner.OK("PUT /admin/shop/pause", M{"minutes": 30})
		shop.Owner.OK("PUT /admin/shop/pause", M{"minutes": 0})
		shop.Clock.Advance(-time.Minute) // As on a node whose clock is behind.
		placed(tryOrder(diner, line))
	})
}

func TestTheBusinessDayGovernsNumbersStockAndReportsAlike(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish, diner := shop.Owner.AddDish("豆浆", 4, M{"dailyStock": 2}), shop.Diner("alice")
		today, tomorrow := date(shop, 0), date(shop, 1)
		sell := func(day string, number int) {
			t.Helper()
			order := shop.Owner.Advance(diner.Pay(placed(tryOrder(diner, M{"dishId": dish})), 1), 5)
			assert.JSONEq(t, fmt.Sprintf("[%q,%d]", day, number), shop.Owner.Details(order).Get("[businessDay,pickupNumber]").Raw)
		}
		shop.Owner.OK(settings, M{"dayCutoff": "04:00"})
		sell(today, 1)
		jump(shop, tomorrow, "03:58")
		sell(today, 2)
		requireLeft(shop, dish, 0)
		assert.EqualValues(t, 10, shop.Owner.OK("GET /admin/workspace/businessData").Get("turnover").Float())

		jump(shop, tomorrow, "07:00") // Still today in UTC.
		sell(tomorrow, 1)
		assert.EqualValues(t, 5, shop.Owner.OK("GET /admin/workspace/businessData").Get("turnover").Float())

		shop.Owner.OK(settings, M{"timeZone": "Europe/London"})
		assert.Equal(t, today, shop.OK("GET /user/shop/info").Get("today").String())
		requireLeft(shop, dish, 0)
		shop.Owner.Do(settings, M{"timeZone": "Mars/Olympus"}).Refused(422, "request.invalid")
	})
}

func TestSlotsLieWithinTheHoursAndTakeStockFromTheirOwnDay(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish, diner := shop.Owner.AddDish("小笼包", 16, M{"dailyStock": 3}), shop.Diner("alice")
		today, tomorrow := date(shop, 0), date(shop, 1)
		shop.Owner.OK(settings, M{"hours": []M{{"days": everyDay, "open": "12:00", "close": "13:30"}}})
		assert.JSONEq(t, fmt.Sprintf(`["%[1]s 13:00:00","%[2]s 12:00:00","%[2]s 12:30:00","%[2]s 13:00:00"]`, today, tomorrow),
			diner.OK("GET /user/order/slots").Get("#.time").Raw)
		assert.Equal(t, today+" 12:30:00", diner.OK("GET /user/order/slots?mode=pickup").Get("0.time").String(), "pickup needs less notice")
		for _, slot := range []string{today + " 12:00", today + " 13:30", tomorrow + " 12:10", tomorrow + " 12:30:00.5", date(shop, 2) + " 12:00"} {
			tryOrder(diner, M{"dishId": dish}, M{"slot": slot}).Refused(422, "shop.bad_slot")
		}

		jump(shop, today, "20:00")
		ahead := M{"mode": "pickup", "slot": tomorrow + " 12:30"}
		order := diner.Pay(placed(tryOrder(diner, M{"dishId": dish, "number": 2}, ahead)), 1)
		requireLeft(shop, dish, 1, ahead)
		jump(shop, today, "12:10")
		requireLeft(shop, dish, 3)

		jump(shop, tomorrow, "12:00")
		require.NoError(t, shop.App.Checkout.CancelUnaccepted(t.Context()))
		assert.JSONEq(t, fmt.Sprintf("[2,%q]", tomorrow), shop.Owner.Details(order).Get("[status,businessDay]").Raw, "it waits for its slot")
		requireLeft(shop, dish, 1)
	})
}

func TestASlotsCapHoldsInARaceAndACancellationFreesAPlace(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish, diner := shop.Owner.AddDish("小笼包", 16), shop.Diner("alice")
		shop.Owner.OK(settings, M{"slotCapacity": 3})
		slot := M{"mode": "pickup", "slot": date(shop, 0) + " 18:00"}
		first := diner.Order(dish, slot)
		assert.Equal(t, map[string]int{"": 2, "order.slot_full": 8}, tally(race(shop, 10, dish, slot)))
		assert.JSONEq(t, fmt.Sprintf(`["%s:00"]`, slot["slot"]), diner.OK("GET /user/order/slots").Get("#(full==true)#.time").Raw)
		diner.OK(first.Path("PUT /user/order/cancel/%d"))
		diner.Order(dish, slot)
	})
}
