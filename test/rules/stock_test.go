package rules_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
)

// requireLeft asks what checkout would say to a cart of too many, which no cache answers.
func requireLeft(shop *apitest.Shop, dish int64, left int, request ...any) {
	shop.T.Helper()
	diner := shop.Diner("inspector")
	diner.OK("DELETE /user/shoppingCart/clean")
	diner.OK(add, M{"dishId": dish, "number": 999})
	words := fmt.Sprintf("has only %d left", left)
	if left == 0 {
		words = "is sold out"
	}
	require.Contains(shop.T, diner.OK(quote, append(request, M{"mode": "pickup"})[0]).Get("problem.en").String(), words)
}

func addPair(shop *apitest.Shop, dish int64) int64 {
	return shop.Owner.OK("POST /admin/setmeal", M{
		"name": "双份", "price": 30, "status": 1, "categoryId": shop.Owner.AddCategory(2), "setmealDishes": []M{{"dishId": dish, "copies": 2}},
	}).Get("id").Int()
}

func TestStockNeverGoesBelowZeroInARace(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish := shop.Owner.AddDish("小笼包", 16, M{"dailyStock": 7})
		replies := race(shop, 24, dish, M{"mode": "pickup"})
		assert.Equal(t, map[string]int{"": 7, "menu.sold_out": 17}, tally(replies))
		var numbers []int64
		for _, reply := range replies {
			if reply.Succeeded() {
				numbers = append(numbers, reply.Get("data.pickupNumber").Int())
			}
		}
		assert.ElementsMatch(t, []int64{1, 2, 3, 4, 5, 6, 7}, numbers)
		requireLeft(shop, dish, 0)
	})
}

func TestStockIsReturnedOnceToTheDayItCameFrom(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish, diner := shop.Owner.AddDish("小笼包", 16, M{"dailyStock": 5}), shop.Diner("alice")
		two := M{"dishId": dish, "number": 2}
		order := diner.Pay(placed(tryOrder(diner, two)), 1)
		diner.Order(dish)
		tryOrder(diner, M{"dishId": dish, "number": 3}).Refused(409, "menu.few_left")
		assert.Equal(t, map[string]int{"": 1, "order.wrong_state": 5}, tally(apitest.Together(6, func(i int) apitest.Reply {
			if i%2 == 0 {
				return diner.Do(order.Path("PUT /user/order/cancel/%d"))
			}
			return shop.Owner.Do("PUT /admin/order/cancel", M{"id": order.ID, "restock": true})
		})))
		requireLeft(shop, dish, 4)

		shop.Clock.Advance(shop.Config.PayWithin)
		require.NoError(t, shop.App.Checkout.ExpireUnpaid(t.Context()))
		requireLeft(shop, dish, 5)

		cook := func() int64 { return shop.Owner.Advance(diner.Pay(placed(tryOrder(diner, two)), 1), 3).ID }
		shop.Owner.OK("PUT /admin/order/cancel", M{"id": cook()})
		requireLeft(shop, dish, 3)
		yesterdays := cook()

		today := date(shop, 0)
		jump(shop, date(shop, 1), "00:00")
		requireLeft(shop, dish, 5)
		cook()
		shop.Owner.OK("PUT /admin/order/cancel", M{"id": yesterdays, "restock": true})
		requireLeft(shop, dish, 3)
		jump(shop, today, "23:00")
		requireLeft(shop, dish, 3)
	})
}

func TestSetMealsUseTheirDishesAndCountsShowWithoutANewMenu(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish, diner := shop.Owner.AddDish("小笼包", 16, M{"dailyStock": 5}), shop.Diner("alice")
		shop.Owner.AddDish("米饭", 2)
		pair, version := addPair(shop, dish), diner.Do("GET /user/menu").Header.Get("ETag")
		placed(tryOrder(diner, M{"setmealId": pair}))
		apitest.Eventually(t, "the counts follow", func() bool {
			return diner.OK("GET /user/menu/stock").Get("#.[id,left]").Raw == fmt.Sprintf("[[%d,3],[%d,1]]", dish, pair)
		})
		assert.Equal(t, 304, diner.With("If-None-Match", version).Do("GET /user/menu").Status)

		diner.OK(add, M{"setmealId": pair})
		diner.OK(add, M{"dishId": dish, "number": 2})
		diner.Do(submit, M{"mode": "pickup"}).Refused(409, "menu.few_left")
		requireLeft(shop, dish, 3)

		shop.Owner.OK("PUT /admin/dish", M{"id": dish, "dailyStock": 1})
		requireLeft(shop, dish, 0)
		shop.Owner.OK("PUT /admin/dish", M{"id": dish, "dailyStock": nil})
		diner.OK(submit, M{"mode": "pickup"})
	})
}

func TestAFlashSaleSetsItsPortionsAsideAndGivesBackTheUnsold(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish := shop.Owner.AddDish("小笼包", 16, M{"dailyStock": 10})
		sale := shop.Owner.OK("POST /admin/seckill", M{
			"setmealId": addPair(shop, dish), "price": 9.9, "stock": 4, "captcha": false, "beginTime": shop.Time(time.Minute), "endTime": shop.Time(24 * time.Hour),
		}).Get("id").String()
		win := func(name string) {
			diner := shop.Diner(name)
			path := diner.OK("POST /user/seckill/" + sale + "/exposer").Get("path").String()
			won := diner.OK("POST /user/seckill/" + sale + "/" + path + "/execution")
			shop.Owner.Advance(diner.Pay(apitest.Order{ID: won.Get("orderId").Int(), Number: won.Get("orderNumber").String()}, 1), 3)
		}
		requireLeft(shop, dish, 2)
		shop.Owner.OK("PUT /admin/seckill", `{"stock":2,"id":`+sale+"}")
		requireLeft(shop, dish, 6)
		shop.Owner.Do("POST /admin/seckill/"+sale+"/restock", M{"add": 4}).Refused(409, "menu.few_left")
		shop.Clock.Advance(time.Minute)
		win("alice")
		win("bob")
		requireLeft(shop, dish, 6)

		shop.Clock.Advance(23 * time.Hour)
		shop.Owner.OK("POST /admin/seckill/"+sale+"/restock", M{"add": 4})
		requireLeft(shop, dish, 2)
		win("carol")
		shop.Clock.Advance(time.Hour + time.Minute)
		require.NoError(t, shop.App.Sales.ReturnUnsold(t.Context()))
		requireLeft(shop, dish, 8)
	})
}
