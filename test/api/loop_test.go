package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/testkit/apitest"
)

func TestAnOrderGoesFromTheMenuToTheDaysFigures(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish := shop.Owner.AddDish("红烧牛肉面", 19.9)
		bell, diner := shop.Owner.Socket(), shop.Diner("alice")
		assert.Equal(t, "红烧牛肉面", diner.OK("GET /user/menu").Get("dishes.0.name").String())

		order := diner.Pay(diner.Order(dish, apitest.M{"mode": "delivery", "addressBookId": diner.AddAddress()}), 1)
		assert.JSONEq(t, order.Path(`{"type":1,"orderId":%d,"status":2,"content":"订单号：`+order.Number+`"}`), bell.Next().Raw)

		shop.Owner.Advance(order, 5)
		assert.Equal(t, `["placed","paid","accepted","dispatched","completed"]`, shop.Owner.Details(order).Get("timeline.#.action").Raw)
		assert.JSONEq(t, `{"turnover":26.9,"validOrderCount":1,"orderCompletionRate":1,"unitPrice":26.9,"newUsers":1}`,
			shop.Owner.OK("GET /admin/workspace/businessData").Raw)
	})
}
