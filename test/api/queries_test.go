package api_test

import (
	"fmt"
	"regexp"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"kaifan/internal/platform/clock"
	"kaifan/internal/testkit/apitest"
)

func TestQueryCountsAreTheSameForOneAndForTwenty(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner := shop.Owner
		owner.OK("PUT /admin/shop/settings", M{"maxOpenOrders": 100})
		shop.Diner("first").Order(owner.AddDish("汤", 1)) // A node's first order also reads who is blocked.
		var dishes []int64
		measure := func(size int) map[string]int {
			counts := map[string]int{}
			diner := shop.Diner(fmt.Sprint(size))
			for len(dishes) < size {
				name := fmt.Sprint("菜", len(dishes))
				dishes = append(dishes, owner.AddDish(name, 10, M{"dailyStock": 100, "flavors": []M{{"name": "辣度", "value": `["不辣"]`}}}))
				addSetmeal(owner, name, 10, dishes...)
			}
			for _, dish := range dishes[1:] {
				diner.Pay(diner.Order(dish), online)
			}
			for _, dish := range dishes {
				diner.OK(cartAdd, M{"dishId": dish})
			}
			count := func(caller *Client, operation, body string) gjson.Result {
				t.Helper()
				var statements atomic.Int32
				reply := observed(shop, caller, operation, body, func(string) { statements.Add(1) })
				has(t, reply, M{"code": 1})
				name := regexp.MustCompile(`[/=][\d-]+`).ReplaceAllString(operation, "")
				counts[name] = int(statements.Load())
				assert.Positive(t, counts[name], name)
				return reply.Get("data")
			}

			count(diner, cartList, "")
			count(diner, "POST /user/order/quote", `{"mode":"pickup"}`)
			submitted := count(diner, submit, `{"mode":"pickup"}`)
			order := Order{ID: submitted.Get("id").Int(), Number: submitted.Get("orderNumber").Str}
			count(diner, "PUT /user/order/payment", `{"orderNumber":"`+order.Number+`"}`)
			owner.AddCategory(1) // Or the menu is answered from what pricing has read.
			for _, read := range []string{"menu", "order/historyOrders?pageSize=20", order.Path("order/orderDetail/%d")} {
				count(diner, "GET /user/"+read, "")
			}
			span := "?begin=2027-01-01&end=" + string(clock.Day("2027-01-01").Add(size))
			for _, read := range []string{
				"order/conditionSearch?pageSize=20", "order/board", "dish/page?pageSize=20", "dish/list", "setmeal/page?pageSize=20", "category/page?pageSize=20",
				"report/turnoverStatistics" + span, "report/userStatistics" + span, "report/ordersStatistics" + span, "report/top10" + span,
			} {
				count(owner, "GET /admin/"+read, "")
			}
			count(owner, "PUT /admin/order/confirm", order.Path(`{"id":%d}`))
			count(owner, order.Path("PUT /admin/order/delivery/%d"), "")
			count(owner, order.Path("PUT /admin/order/complete/%d"), "")
			count(diner, order.Path("POST /user/order/repetition/%d"), "")
			again := diner.OK(submit, M{"mode": "pickup"}).Get("id").Int()
			count(diner, at("PUT /user/order/cancel/", again), "")
			return counts
		}
		assert.Equal(t, measure(1), measure(20))
	})
}
