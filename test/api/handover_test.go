package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/testkit/apitest"
)

func register(shop *Shop, phone string) *Client {
	shop.T.Helper()
	return shop.AsDiner(shop.OK("POST /user/user/register", M{"phone": phone, "password": "noodles-4-me"}))
}

func TestARealShopHasPhoneAccountsAndNothingPretend(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		login := func(password string) Reply {
			return shop.Do("POST /user/user/login", M{"phone": "１３８ 0013 8000", "password": password})
		}
		has(t, shop.OK("GET /user/shop/info"), M{"demo": false, "codeLogin": false, "onlinePayment": false, "payOnHandover": true})
		shop.Do("POST /user/user/login", M{"code": "alice"}).Refused(422, "diner.no_code_login")
		diner := register(shop, "13800138000")
		shop.Do("POST /user/user/register", M{"phone": "+8613800138000", "password": "another-one"}).Refused(409, "diner.phone_taken")
		login("").Refused(401, "auth.bad_credentials")
		has(t, login("noodles-4-me").Data(), M{"id": diner.ID})

		order := diner.Order(shop.Owner.AddDish("面", 10))
		diner.Do("PUT /user/order/payment", M{"orderNumber": order.Number, "payMethod": online}).Refused(422, "payment.online_off")
		has(t, shop.Owner.Details(order), M{"status": 1, "payments": L{}})

		diner.OK("PUT /user/user/password", M{"oldPassword": "noodles-4-me", "newPassword": " 米饭 rice "})
		diner.Do("GET /user/user/me").Refused(401, "auth.login_needed")
		diner = shop.AsDiner(login(" 米饭 rice ").Data())
		issued := shop.Owner.OK(at("POST /admin/diner/resetPassword/", diner.ID)).Get("password").String()
		diner.Do("GET /user/user/me").Refused(401, "auth.login_needed")
		has(t, login(issued).Data(), M{"id": diner.ID})
		has(t, shop.Owner.OK("GET /admin/diner/page?phone=0013"), M{"records.#.id": L{diner.ID}})
	}, apitest.Real)
}

func TestCashIsRecordedWithWhoTookItAndOnlyAManagerGivesItBack(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish, diner, clerk := shop.Owner.AddDish("面", 10), register(shop, "13800138000"), shop.Owner.Hire("clerk")
		bell := clerk.Socket()
		served := diner.Pay(diner.Order(dish), handover)
		has(t, bell.Next(), M{"type": 1, "orderId": served.ID})
		has(t, clerk.Details(served), M{"status": 2, "payStatus": 0, "payMethod": 3, "payments": L{}})
		has(t, clerk.Details(clerk.Advance(served, 5)), M{
			"payStatus": 1, "payments.#.[method,state,amount,employeeId,employeeName]": L{L{"cash", "done", 11, clerk.ID, "clerk"}},
		})
		has(t, diner.OK(served.Path("GET /user/order/orderDetail/%d")), M{"payments.0.employeeName": "", "timeline.2.actorName": ""})

		order := diner.Pay(diner.Order(dish), handover)
		collections := apitest.Together(5, func(int) Reply { return clerk.Do(order.Path("PUT /admin/order/collect/%d")) })
		assert.Equal(t, map[string]int{"ok": 1, "order.already_paid": 4}, outcomes(collections))
		diner.Do(order.Path("PUT /user/order/cancel/%d")).Refused(409, "order.paid_in_cash")
		clerk.Do("PUT /admin/order/cancel", M{"id": order.ID}).Refused(403, "order.needs_manager")
		clerk.Do("PUT /admin/order/rejection", M{"id": order.ID}).Refused(403, "order.needs_manager")
		shop.Owner.OK("PUT /admin/order/cancel", M{"id": order.ID})
		has(t, clerk.Details(order), M{"status": 6, "payStatus": 2, "refunds.#.[state,amount,employeeId]": L{L{"done", 11, shop.Owner.ID}}})

		uncollected := clerk.Advance(diner.Pay(diner.Order(dish), handover), 4)
		clerk.OK("PUT /admin/order/cancel", M{"id": uncollected.ID})
		has(t, clerk.Details(uncollected), M{"status": 6, "payStatus": 0, "refunds": L{}})
	}, apitest.Real)
}

func TestPayingOnHandoverHasItsGuards(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, dish, diner := shop.Owner, shop.Owner.AddDish("面", 10), shop.Diner("alice")
		owner.OK("PUT /admin/shop/settings", M{"autoAccept": true, "maxOpenOrders": 2})
		first, second := diner.Pay(diner.Order(dish), handover), diner.Order(dish)
		has(t, owner.Details(first), M{"status": 2}) // A newcomer's order waits for a person.

		diner.OK("POST /user/shoppingCart/add", M{"dishId": dish})
		diner.Do("POST /user/order/submit", M{"mode": "pickup"}).Refused(409, "order.too_many_open")
		owner.Advance(first, 4)
		diner.Do("POST /user/order/submit", M{"mode": "pickup"}).Refused(409, "order.too_many_open")
		owner.OK(first.Path("PUT /admin/order/complete/%d"))
		third := diner.Order(dish)
		has(t, owner.Details(diner.Pay(second, handover)), M{"status": 3, "timeline.2.actorKind": ""})

		choose, elsewhere := M{"orderNumber": third.Number, "payMethod": handover}, shop.AnotherNode().Owner
		block := func(blocked bool) { elsewhere.OK("PUT /admin/diner/block", M{"id": diner.ID, "blocked": blocked}) }
		block(true)
		diner.Do("PUT /user/order/payment", choose).Refused(403, "diner.blocked")
		block(false)
		diner.Do("POST /user/order/submit", M{"mode": "pickup"}).Refused(422, "order.empty_cart")
		block(true)
		diner.Do("POST /user/order/submit", M{"mode": "pickup"}).Refused(403, "diner.blocked")
		block(false)
		owner.OK("PUT /admin/shop/settings", M{"payOnHandover": false})
		diner.Do("PUT /user/order/payment", choose).Refused(422, "payment.handover_off")
		has(t, owner.Details(diner.Pay(third, online)), M{"status": 3})
	})
}
