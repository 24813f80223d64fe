package api_test

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
)

const (
	ringUp      = "POST /admin/order/counter"
	quoteBasket = "POST /admin/order/counter/quote"
)

// basket is a counter order for one of a dish, for pickup unless more says otherwise.
func basket(dish int64, more ...M) M {
	fields := M{"mode": "pickup", "items": []M{{"dishId": dish}}}
	for _, each := range more {
		maps.Copy(fields, each)
	}
	return fields
}

func rungUp(clerk *Client, fields M) Order {
	clerk.T.Helper()
	made := clerk.OK(ringUp, fields)
	return Order{ID: made.Get("id").Int(), Number: made.Get("orderNumber").String()}
}

func TestACounterOrderIsPricedNumberedPaidAndAcceptedWithoutABell(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, clerk, diner := shop.Owner, shop.Owner.Hire("clerk"), shop.Diner("alice")
		tea := owner.AddDish("奶茶", 12, M{"dailyStock": 5, "optionGroups": []M{
			{"name": "杯型", "min": 1, "max": 1, "options": []M{{"name": "中杯"}, {"name": "大杯", "price": 3}}},
		}})
		large := owner.OK(at("GET /admin/dish/", tea)).Get("optionGroups.0.options.1.id").Int()
		diner.Order(tea)
		bell := clerk.Socket()

		items := M{"items": []M{{"dishId": tea, "optionIds": L{large}, "number": 2}, {"setmealId": addSetmeal(owner, "下午茶", 20, tea)}}}
		has(t, clerk.OK(quoteBasket, basket(tea, items)), M{"subtotal": 50, "packAmount": 3, "amount": 53, "problem": nil})
		paid := rungUp(clerk, basket(tea, items, M{"cashTaken": true, "expectedAmount": 53, "remark": " 少冰 "}))
		has(t, clerk.Details(paid), M{
			"status": 3, "channel": "counter", "userId": 0, "pickupNumber": 2, "amount": 53, "payStatus": 1, "payMethod": 3, "remark": "少冰",
			"orderDetailList.#.[name,dishFlavor,amount,number]": L{L{"奶茶", "大杯", 15, 2}, L{"下午茶", nil, 20, 1}},
			"payments.#.[method,state,amount,employeeId]":       L{L{"cash", "done", 53, clerk.ID}},
			"timeline.#.[action,actorName]":                     L{L{"placed", "clerk"}, L{"paid", "clerk"}, L{"accepted", "clerk"}},
		})
		for range 2 {
			has(t, bell.Next(), M{"type": 3, "orderId": paid.ID})
		}
		has(t, clerk.OK("GET /admin/order/board"), M{"#.id": L{paid.ID}})

		two := basket(tea, M{"items": []M{{"dishId": tea}, {"dishId": tea}}})
		has(t, clerk.OK(quoteBasket, two), M{"amount": 26, "problem.error": "menu.few_left"})
		clerk.Do(ringUp, two).Refused(409, "menu.few_left")
		later := rungUp(clerk, basket(tea))
		has(t, clerk.Details(later), M{"status": 3, "payStatus": 0, "payMethod": 3, "payments": L{}})
		diner.OK("POST /user/shoppingCart/add", M{"dishId": tea})
		diner.Do("POST /user/order/submit", M{"mode": "pickup"}).Refused(409, "menu.sold_out")

		clerk.OK(later.Path("PUT /admin/order/delivery/%d"))
		owner.OK(later.Path("PUT /admin/order/complete/%d"))
		has(t, clerk.Details(later), M{"status": 5, "payments.#.[amount,employeeId]": L{L{13, owner.ID}}})
		has(t, diner.OK("GET /user/order/historyOrders"), M{"total": 1})
		diner.Do(paid.Path("GET /user/order/orderDetail/%d")).Refused(404, "order.not_found")
	})
}

func TestAClerkTakesTableAndPhoneOrdersWhateverDinersMayDo(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, dish := shop.Owner, shop.Owner.AddDish("面", 10)
		// Employees and diners are numbered apart, so this diner has the owner's id.
		diner := shop.Diner("alice")
		require.Equal(t, owner.ID, diner.ID)
		diner.OK("POST /user/shoppingCart/add", M{"dishId": dish})
		owner.OK("PUT /admin/diner/block", M{"id": diner.ID, "blocked": true})
		owner.OK("PUT /admin/shop/0")
		slot := owner.OK("GET /admin/order/counter/slots?mode=pickup").Get("0.time").String()
		has(t, owner.Details(rungUp(owner, basket(dish, M{"slot": slot}))), M{"slot": slot, "status": 3})
		owner.OK("PUT /admin/shop/settings", M{
			"dineIn": false, "minimumOrder": 50, "maxOpenOrders": 1, "payOnHandover": false,
			"latitude": 30, "longitude": 120, "deliveryRange": 3000, "deliveryBands": []M{{"upTo": 1000, "fee": 2}, {"upTo": 3000, "fee": 5}},
		})

		table := owner.OK("POST /admin/table", M{"name": "A1"}).Get("id").Int()
		has(t, owner.Details(rungUp(owner, basket(dish, M{"mode": "table", "tableId": table}))), M{"tableName": "A1", "amount": 10})
		has(t, owner.Details(rungUp(owner, basket(dish, M{"mode": "table"}))), M{"tableName": "", "amount": 10})
		owner.Do(ringUp, basket(dish, M{"mode": "table", "tableId": table + 1})).Refused(404, "table.not_found")

		call := M{"mode": "delivery", "consignee": "王先生", "phone": "１３８ 0013-8000", "address": "桂花巷 8 号"}
		has(t, owner.Details(rungUp(owner, basket(dish, call))), M{
			"consignee": "王先生", "phone": "13800138000", "address": "桂花巷 8 号", "deliveryFee": 5, "amount": 16,
		})
		has(t, owner.Details(rungUp(owner, basket(dish, call, M{"distance": 1000}))), M{"deliveryFee": 2, "amount": 13})
		owner.Do(ringUp, basket(dish, call, M{"distance": 3001})).Refused(422, "shop.out_of_range")
		blames(t, owner.Do(ringUp, basket(dish, call, M{"address": " "})), "address")
		blames(t, owner.Do(ringUp, basket(dish, call, M{"phone": ""})), "phone")
		blames(t, owner.Do(ringUp, basket(dish, M{"items": L{}})), "items")
		blames(t, owner.Do(ringUp, basket(dish, M{"items": []M{{"dishId": dish, "number": 0}}})), "items.0.number")
		blames(t, owner.Do(ringUp, basket(dish, M{"items": []M{{}}})), "dishId")
		owner.Do(ringUp, basket(dish, M{"items": []M{{"dishId": dish}, {"dishId": dish + 100}}})).Refused(404, "menu.not_found")
		has(t, diner.OK("GET /user/shoppingCart/list"), M{"#": 1})
	})
}

func TestADoubleTapAtTheCounterMakesOneOrderAtTheTotalThatWasShown(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish := shop.Owner.AddDish("面", 10, M{"dailyStock": 1})
		tills := []*Client{shop.Owner.With("Idempotency-Key", "one")}
		if shop.Config.MySQL != "" {
			tills = append(tills, tills[0].At(shop.AnotherNode().URL))
		}
		says(t, tills[0].Do(ringUp, basket(dish, M{"expectedAmount": 9})).Refused(409, "order.price_changed"), "价格已变为 11.00 元，请确认后再下单")

		sale := basket(dish, M{"expectedAmount": 11, "cashTaken": true})
		taps := apitest.Together(8, func(i int) Reply { return tills[i%len(tills)].Do(ringUp, sale) })
		shop.Owner.OK("PUT /admin/dish", M{"id": dish, "price": 12})
		for _, tap := range append(taps, tills[0].Do(ringUp, sale)) {
			assert.Equal(t, taps[0].Data().Raw, tap.Data().Raw)
		}
		tills[0].Do(ringUp, basket(dish, M{"expectedAmount": 11})).Refused(409, "order.key_reused")
		assert.Equal(t, taps[0].Data().Raw, shop.Owner.Hire("clerk").With("Idempotency-Key", "one").OK(ringUp, sale).Raw, "the next clerk's retry")
		has(t, shop.Owner.OK("GET /admin/order/conditionSearch"), M{"total": 1})
		has(t, shop.Owner.Details(Order{ID: taps[0].Data().Get("id").Int()}), M{"payments.#.amount": L{11}})
	})
}

func TestACounterOrderWhoseCashCannotBeRecordedIsNotPlaced(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		rename := func(from, to string) {
			_, err := shop.App.DB.Exec(t.Context(), "ALTER TABLE "+from+" RENAME TO "+to)
			require.NoError(t, err)
		}
		till, sale := shop.Owner.With("Idempotency-Key", "one"), basket(shop.Owner.AddDish("面", 10, M{"dailyStock": 1}), M{"cashTaken": true})
		rename("payments", "elsewhere")
		body, err := json.Marshal(sale)
		require.NoError(t, err)
		has(t, observed(shop, till, ringUp, string(body), func(string) {}), M{"error": "server.fault"})
		rename("elsewhere", "payments")
		has(t, shop.Owner.OK("GET /admin/order/conditionSearch"), M{"total": 0})
		has(t, till.OK(ringUp, sale), M{"pickupNumber": 1})
	})
}
