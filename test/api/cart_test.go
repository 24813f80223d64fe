package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/testkit/apitest"
)

const (
	cartAdd  = "POST /user/shoppingCart/add"
	cartSub  = "POST /user/shoppingCart/sub"
	cartList = "GET /user/shoppingCart/list"
	submit   = "POST /user/order/submit"
)

func TestCartLinesMatchExactlyWhateverTheTapOrder(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		tea := shop.Owner.AddDish("奶茶", 12, M{"flavors": []M{{"name": "甜度", "value": `["全糖","半糖"]`}, {"name": "温度", "value": `["热","少冰"]`}}})
		rice, diner := shop.Owner.AddDish("米饭", 2), shop.Diner("alice")
		meal := addSetmeal(shop.Owner, "套餐", 13, tea, rice)
		has(t, diner.OK(cartList), M{"@this": L{}})
		for _, tap := range []M{
			{"dishId": tea, "dishFlavor": "少冰,半糖"}, {"dishId": fmt.Sprint(tea), "dishFlavor": "半糖,少冰"}, {"dishId": tea, "dishFlavor": "热,全糖"},
			{"dishId": rice, "dishFlavor": nil}, {"dishId": rice, "dishFlavor": "半糖"}, {"setmealId": meal, "dishId": ""},
		} {
			diner.OK(cartAdd, tap)
		}
		has(t, diner.OK(cartList), M{"0.userId": diner.ID, "#.[dishId,setmealId,dishFlavor,number,amount]": L{
			L{tea, nil, "半糖,少冰", 2, 12}, L{tea, nil, "全糖,热", 1, 12}, L{rice, nil, nil, 2, 2}, L{nil, meal, nil, 1, 13},
		}})
		has(t, shop.Diner("bob").OK(cartList), M{"#": 0})

		blames(t, diner.Do(cartAdd, M{}), "dishId")
		blames(t, diner.Do(cartSub, M{}), "dishId")
		blames(t, diner.Do(cartAdd, M{"dishId": rice, "setmealId": meal}), "dishId")
		diner.Do(cartAdd, M{"dishId": tea, "dishFlavor": "加金箔"}).Refused(422, "dish.unknown_option")
		diner.Do(cartAdd, M{"dishId": meal}).Refused(404, "menu.not_found")
		diner.Do(cartAdd, M{"dishId": rice, "number": 998}).Refused(422, "cart.full")
		for _, tap := range []M{{"dishId": tea, "dishFlavor": "少冰,半糖"}, {"dishId": tea, "dishFlavor": "半糖,热"}, {"setmealId": meal}, {"dishId": 999}} {
			diner.OK(cartSub, tap)
		}
		diner.OK("DELETE /user/shoppingCart/line/" + diner.OK(cartList).Get("1.id").String())
		has(t, diner.OK(cartList), M{"#.[name,number]": L{L{"奶茶", 1}, L{"米饭", 2}}})
		diner.OK("DELETE /user/shoppingCart/clean", M{})
		says(t, diner.Do(submit, M{"mode": "pickup"}).Refused(422, "order.empty_cart"), "购物车数据为空，不能下单")
	})
}

func TestTheCartAndOrderAgainFollowTheMenu(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, diner := shop.Owner, shop.Diner("alice")
		noodles, soup := owner.AddDish("面", 18, M{"flavors": []M{{"name": "辣度", "value": `["不辣","微辣"]`}}}), owner.AddDish("汤", 5)
		diner.OK(cartAdd, M{"dishId": noodles, "dishFlavor": "微辣", "number": 2})
		old := diner.Order(soup)

		diner.OK(cartAdd, M{"dishId": noodles, "dishFlavor": "微辣"})
		diner.OK(cartAdd, M{"dishId": soup})
		owner.OK("PUT /admin/dish", M{"id": noodles, "price": 20})
		owner.OK(at("POST /admin/dish/status/0?id=", soup))
		diner.Do(cartAdd, M{"dishId": soup}).Refused(409, "menu.off_sale")
		says(t, diner.Do(submit, M{"mode": "pickup"}).Refused(409, "menu.off_sale"), "「汤」已下架")
		owner.OK(at("DELETE /admin/dish?ids=", soup))
		diner.Do(submit, M{"mode": "pickup"}).Refused(409, "menu.off_sale")
		has(t, diner.OK(cartList), M{"0.amount": 20, "0.previousAmount": 18, "1.problem.error": "menu.off_sale"})
		diner.OK(cartSub, M{"dishId": soup})

		has(t, diner.OK(old.Path("POST /user/order/repetition/%d"), fmt.Sprint(old.ID)), M{"skipped.#.name": L{"汤"}})
		has(t, diner.OK(cartList), M{"#.[dishFlavor,number,amount]": L{L{"微辣", 3, 20}}})
		diner.Do(submit, M{"mode": "pickup", "expectedAmount": 57}).Refused(409, "order.price_changed")
		has(t, diner.OK(submit, M{"mode": "pickup", "expectedAmount": 63}), M{"orderAmount": 63})
		has(t, owner.Details(old), M{"amount": 44, "orderDishes": "面*2;汤*1;"})
	})
}

func TestACartHoldsAHundredLines(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		const eleven = `["0","1","2","3","4","5","6","7","8","9","10"]`
		dish := shop.Owner.AddDish("面", 999999.99, M{"flavors": []M{{"name": "甲", "value": eleven}, {"name": "乙", "value": eleven}}})
		diner := shop.Diner("alice")
		adds := apitest.Together(101, func(i int) Reply {
			return diner.Do(cartAdd, M{"dishId": dish, "dishFlavor": fmt.Sprintf("%d,%d", i/11, i%11), "number": 999})
		})
		assert.Equal(t, map[string]int{"ok": 100, "cart.full": 1}, outcomes(adds))
		has(t, diner.OK(submit, M{"mode": "pickup"}), M{"orderAmount": 99900 * 1000000.99})
	})
}
