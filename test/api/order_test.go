package api_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/testkit/apitest"
)

func TestTheMiniProgramOrdersAndPays(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		shop.Owner.OK("PUT /admin/shop/settings", M{"name": "小馆", "address": "桂花巷", "phone": "057188880000"})
		blames(t, shop.Do("POST /user/user/login", M{"code": ""}), "code")
		login := shop.OK("POST /user/user/login", M{"code": "alice", "location": "120.1,30.2"})
		has(t, login, M{"deliveryFee": 6, "shopName": "小馆", "shopAddress": "桂花巷", "shopId": 1})
		has(t, shop.OK("GET /user/shop/getMerchantInfo"), M{"phone": "057188880000"})
		diner, dish := shop.AsDiner(login), shop.Owner.AddDish("炒饭", 19.9)
		assert.Greater(t, diner.OK("GET /user/order/getEstimatedDeliveryTime?shopId=1&customerAddress=x").String(), shop.Time(30*time.Minute))

		form := M{
			"addressBookId": diner.AddAddress(), "payMethod": 1, "remark": strings.Repeat("a", 100), "estimatedDeliveryTime": shop.Time(-11 * time.Hour),
			"deliveryStatus": 0, "tablewareStatus": 0, "tablewareNumber": 0, "packAmount": 3, "amount": json.Number("68.69999999999999"), "shopId": 1,
		}
		diner.OK(cartAdd, M{"dishId": dish, "number": 3})
		shop.Owner.With("Content-Type", "application/x-www-form-urlencoded").OK("PUT /api/shop/0", "0")
		has(t, shop.OK("GET /user/shop/status"), M{"@this": 0})
		diner.Do(submit, form).Refused(409, "shop.closed")
		shop.Owner.OK("PUT /admin/shop/1")
		submitted := diner.OK(submit, form)
		order := Order{ID: submitted.Get("id").Int(), Number: submitted.Get("orderNumber").Str}
		assert.Equal(t, "68.7", submitted.Get("orderAmount").Raw)
		assert.Regexp(t, `^\d{4}-\d\d-\d\d 12:0\d:\d\d$`, submitted.Get("orderTime").Str, "noon in Beijing")
		has(t, diner.OK(cartList), M{"#": 0})

		pay := M{"orderNumber": order.Number, "payMethod": 1}
		says(t, diner.Do("PUT /user/order/payment", M{"orderNumber": "404"}).Refused(404, "order.not_found"), "订单不存在")
		has(t, diner.OK("PUT /user/order/payment", pay), M{"paid": true, "signType": "RSA", "packageStr": "prepay_id=demo"})
		says(t, diner.Do("PUT /user/order/payment", pay).Refused(409, "order.already_paid"), "该订单已支付")
		has(t, diner.OK(order.Path("GET /user/order/orderDetail/%d")), M{
			"status": 2, "payStatus": 1, "amount": 68.7, "packAmount": 3, "deliveryFee": 6, "deliveryStatus": 1, "userName": nil, "cancelTime": nil,
			"shopName": "小馆", "shopTelephone": "057188880000", "payments.#.amount": L{68.7},
			"orderDetailList.#.[orderId,name,dishId,setmealId,dishFlavor,number,amount]": L{L{order.ID, "炒饭", dish, nil, nil, 3, 19.9}},
		})

		for _, claimed := range []any{1, 0, -5, nil} {
			form["amount"], form["packAmount"], form["mode"], form["estimatedDeliveryTime"] = claimed, claimed, "delivery", shop.Time(time.Hour)
			has(t, shop.Owner.Details(diner.Order(dish, form)), M{"amount": 26.9, "deliveryStatus": 0, "estimatedDeliveryTime": form["estimatedDeliveryTime"], "wantedTime": nil})
		}
		diner.OK(order.Path("PUT /user/order/cancel/%d"))
		for query, ids := range map[string]L{
			"historyOrders?page=1&pageSize=2&status=": {5, 4}, "historyOrders?page=3&pageSize=2": {1}, "historyOrders?page=4&pageSize=2": {},
			"historyOrders?status=6": {1}, "queryOrdersCheckStatus?page=1&pageSize=10&payStatus=2": {1},
		} {
			has(t, diner.OK("GET /user/order/"+query), M{"records.#.id": ids, "records.#.orderDetailList.0.orderId": ids})
		}
	})
}

func TestEachActionIsAllowedOnlyFromItsStatuses(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, dish, diner := shop.Owner, shop.Owner.AddDish("面", 10), shop.Diner("alice")
		orderAt := func(status int) Order {
			order := diner.Order(dish)
			if status == 6 {
				diner.OK(order.Path("PUT /user/order/cancel/%d"))
			} else if status > 1 {
				owner.Advance(diner.Pay(order, online), status)
			}
			return order
		}
		untouched := map[int]Order{}
		for status := 1; status <= 6; status++ {
			untouched[status] = orderAt(status)
		}
		for _, action := range []struct {
			by        *Client
			operation string
			from      []int
			then      M
			stamps    string
		}{
			{owner, "PUT /admin/order/confirm", []int{2}, M{"status": 3}, "checkoutTime"},
			{owner, "PUT /admin/order/delivery/{id}", []int{3}, M{"status": 4}, "dispatchTime"},
			{owner, "PUT /admin/order/complete/{id}", []int{4}, M{"status": 5}, "deliveryTime"},
			{owner, "PUT /admin/order/rejection", []int{2}, M{"status": 6, "rejectionReason": "售完", "cancelReason": "售完"}, "cancelTime"},
			{owner, "PUT /admin/order/cancel", []int{1, 2, 3, 4, 5}, M{"status": 6, "cancelReason": "来电"}, "cancelTime"},
			{diner, "PUT /user/order/cancel/{id}", []int{1, 2}, M{"status": 6, "cancelReason": "用户取消"}, "cancelTime"},
			{diner, "GET /user/order/reminder/{id}", []int{2, 3, 4}, M{"reminders": 1}, "remindTime"},
		} {
			try := func(o Order) Reply {
				id := fmt.Sprint(o.ID)
				return action.by.Do(strings.Replace(action.operation, "{id}", id, 1), M{"id": id, "rejectionReason": "售完", "cancelReason": "来电"})
			}
			try(Order{ID: 999}).Refused(404, "order.not_found")
			for status := 1; status <= 6; status++ {
				if !slices.Contains(action.from, status) {
					says(t, try(untouched[status]).Refused(409, "order.wrong_state"), "订单状态错误")
					continue
				}
				order := orderAt(status)
				try(order).Data()
				details := owner.Details(order)
				has(t, details, action.then)
				has(t, details, M{"timeline.@reverse.0.actorId": action.by.ID})
				assert.NotEmpty(t, details.Get(action.stamps).Str, action.operation)
				if action.then["status"] == 6 && status > 1 {
					has(t, awaits(t, shop, order, "refunds.0.state", "done"), M{"payStatus": 2, "refunds.#.amount": L{11}})
				}
			}
		}
		diner.Do("PUT /user/order/payment", M{"orderNumber": untouched[6].Number}).Refused(409, "order.wrong_state")
		owner.Hire("clerk").Do("PUT /admin/order/cancel", M{"id": untouched[5].ID}).Refused(403, "order.needs_manager")

		remind := untouched[2].Path("GET /user/order/reminder/%d")
		diner.OK(remind)
		diner.Do(remind).Refused(429, "order.reminded_lately")
		shop.Clock.Advance(time.Minute)
		diner.OK(remind)
	})
}

func TestSearchingAndCountingOrders(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, dish, diner := shop.Owner, shop.Owner.AddDish("面", 10), shop.Diner("alice")
		var orders []Order
		for i, status := range []int{2, 2, 3, 4, 5} {
			orders = append(orders, owner.Advance(diner.Pay(diner.Order(dish, M{"phone": fmt.Sprint(13900001110 + i)}), online), status))
			shop.Clock.Advance(time.Minute)
		}
		diner.Order(dish)
		placed := func(i int) string { return url.QueryEscape(owner.Details(orders[i]).Get("orderTime").Str) }
		for query, ids := range map[string]L{
			"status=&number=&phone=&beginTime=&endTime=": {6, 5, 4, 3, 2, 1}, "status=2": {2, 1}, "mode=delivery": {},
			"number=" + orders[2].Number: {3}, "number=" + orders[2].Number[8:]: {3}, "phone=139+0000+1113": {4}, "phone=1114": {5},
			"beginTime=" + placed(1) + "&endTime=" + placed(3): {4, 3, 2}, "status=2&beginTime=" + placed(1): {2},
		} {
			has(t, owner.OK("GET /admin/order/conditionSearch?page=1&pageSize=10&"+query), M{"records.#.id": ids, "total": len(ids)})
		}
		has(t, owner.OK("GET /admin/order/conditionSearch?page=2&pageSize=4"), M{"total": 6, "records.#.pickupNumber": L{2, 1}, "records.0.orderDishes": "面*1;"})
		blames(t, owner.Do("GET /admin/order/conditionSearch?beginTime="+placed(3)+"&endTime="+placed(1)), "endTime")
		has(t, owner.OK("GET /admin/order/statistics"), M{"toBeConfirmed": 2, "confirmed": 1, "deliveryInProgress": 1})
		has(t, owner.OK("GET /admin/order/board"), M{"#.id": L{1, 2, 3, 4}})
		has(t, owner.OK("GET /admin/workspace/overviewOrders"), M{"waitingOrders": 2, "deliveredOrders": 1, "completedOrders": 1, "cancelledOrders": 0, "allOrders": 6})
	})
}

func TestARepeatedIdempotencyKeyReturnsTheSameOrder(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		key, pickup := strings.Repeat("k", 128), M{"mode": "pickup"}
		dish, alice, bob := shop.Owner.AddDish("面", 10), shop.Diner("alice").With("Idempotency-Key", key), shop.Diner("bob").With("Idempotency-Key", key)
		alice.Do(submit, pickup).Refused(422, "order.empty_cart") // A refusal does not use the key up.
		alice.OK(cartAdd, M{"dishId": dish})
		nodes := []string{shop.URL, shop.AnotherNode().URL}
		replies := apitest.Together(20, func(i int) Reply { return alice.At(nodes[i%2]).Do(submit, pickup) })
		for _, reply := range replies {
			assert.Equal(t, replies[0].Data().Raw, reply.Data().Raw)
		}

		alice.OK(cartAdd, M{"dishId": dish})
		assert.Equal(t, replies[0].Data().Raw, alice.OK(submit, pickup).Raw)
		alice.Do(submit, M{"mode": "pickup", "remark": "加辣"}).Refused(409, "order.key_reused")
		has(t, alice.OK(cartList), M{"#": 1})
		assert.NotEqual(t, replies[0].Get("data.id").Int(), bob.Order(dish).ID)
		has(t, shop.Owner.OK("GET /admin/order/conditionSearch"), M{"total": 2})
	})
}

func TestATimeChosenInTheStockAppReachesTheKitchen(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		diner, wish := shop.Diner("alice"), shop.Time(30*time.Hour)
		placed := diner.Order(shop.Owner.AddDish("面", 10), M{"mode": "pickup", "estimatedDeliveryTime": wish})
		shop.Owner.Advance(diner.Pay(placed, online), 3)
		has(t, shop.Owner.OK("GET /admin/order/board"), M{"0.wantedTime": wish})
		assert.Contains(t, shop.Owner.OK(placed.Path("GET /admin/order/ticket/%d?columns=48")).Raw, wish[:16])
	})
}

func TestAFullBoardKeepsWhoIsWaitingAndTheNewestOfTheRest(t *testing.T) {
	t.Parallel()
	shop := apitest.New(t, apitest.Storages["sqlite"](t))
	dish, diner := shop.Owner.AddDish("面", 10), shop.Diner("alice")
	waiting := diner.Pay(diner.Order(dish), online)
	for range 1002 {
		rungUp(shop.Owner, basket(dish))
	}
	has(t, shop.Owner.OK("GET /admin/order/board"), M{"#": 1001, "0.id": waiting.ID, "1.id": 4, "1000.id": 1003})
}
