package rules_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"kaifan/internal/testkit/apitest"
)

// tea is a dish at 12 with a size, a sweetness and up to two toppings.
type tea struct {
	owner *apitest.Client
	id    int64
}

func addTea(shop *apitest.Shop) tea {
	return tea{shop.Owner, shop.Owner.AddDish("奶茶", 12, M{"optionGroups": []M{
		{"name": "杯型", "min": 1, "max": 1, "options": []M{{"name": "中杯"}, {"name": "大杯", "price": 3}}},
		{"name": "甜度", "min": 1, "max": 1, "options": []M{{"name": "全糖"}, {"name": "半糖", "isDefault": true}}},
		{"name": "小料", "min": 0, "max": 2, "options": []M{{"name": "珍珠", "price": 2}, {"name": "椰果", "price": 1.5}, {"name": "布丁", "price": 3}}},
	}})}
}

func (d tea) read() gjson.Result { return d.owner.OK(fmt.Sprint("GET /admin/dish/", d.id)) }

// ids maps each option's name to its id.
func (d tea) ids() map[string]int64 {
	ids := map[string]int64{}
	for _, option := range d.read().Get("optionGroups.#.options|@flatten").Array() {
		ids[option.Get("name").String()] = option.Get("id").Int()
	}
	return ids
}

func (d tea) with(names ...string) M {
	ids, chosen := d.ids(), []int64{}
	for _, name := range names {
		chosen = append(chosen, ids[name])
	}
	return M{"dishId": d.id, "optionIds": chosen}
}

func cartLines(diner *apitest.Client) string {
	return diner.OK("GET /user/shoppingCart/list").Get("#.[dishFlavor,amount,number]").Raw
}

func TestTheSameChoiceIsOneLineAndTheServerPricesIt(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		tea, diner := addTea(shop), shop.Diner("alice")
		for _, line := range []M{
			tea.with("大杯", "半糖", "珍珠", "椰果"), tea.with("椰果", "珍珠", "大杯"), {"dishId": tea.id, "dishFlavor": "珍珠, 椰果,半糖,大杯"},
			tea.with("大杯", "珍珠"), tea.with(), tea.with("中杯", "半糖"),
		} {
			diner.OK(add, line)
		}
		diner.OK("POST /user/shoppingCart/sub", tea.with("珍珠", "大杯", "椰果"))
		assert.JSONEq(t, `[["大杯,半糖,珍珠,椰果",18.5,2],["大杯,半糖,珍珠",17,1],["中杯,半糖",12,2]]`, cartLines(diner))

		diner.Do(add, tea.with("中杯", "大杯")).Refused(422, "dish.option_count")
		diner.Do(add, tea.with("珍珠", "椰果", "布丁")).Refused(422, "dish.option_count")
		diner.Do(add, M{"dishId": tea.id, "dishFlavor": "加辣"}).Refused(422, "dish.unknown_option")
		diner.Do(add, M{"dishId": shop.Owner.AddDish("蛋挞", 6), "optionIds": []int64{tea.ids()["珍珠"]}}).Refused(422, "dish.unknown_option")

		order := placed(diner.Do(submit, M{"mode": "pickup", "amount": 1, "packAmount": 0}))
		assert.JSONEq(t, "[83,5]", shop.Owner.Details(order).Get("[amount,packAmount]").Raw, "the phone's amount is ignored")
	})
}

func TestOptionIDsSurviveEditsAndOrderAgainUsesTodaysPrices(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		tea, diner := addTea(shop), shop.Diner("alice")
		before := tea.ids()
		diner.OK(add, tea.with("大杯", "珍珠"))
		diner.OK(add, tea.with("布丁"))
		order := placed(diner.Do(submit, M{"mode": "pickup"}))

		shop.Owner.OK("PUT /admin/dish", M{"id": tea.id, "price": 13, "optionGroups": []M{
			{"name": "小料", "min": 0, "max": 2, "options": []M{{"name": "椰果", "price": 1.5}, {"name": "珍珠", "price": 2.5}}},
			{"name": "杯型", "min": 1, "max": 1, "options": []M{{"name": "中杯"}, {"name": "大杯", "price": 2}, {"id": before["大杯"], "name": "超大杯", "price": 4}}},
			{"name": "甜度", "min": 1, "max": 1, "options": []M{{"name": "半糖"}}},
		}})
		after := tea.ids()
		for now, was := range map[string]string{"珍珠": "珍珠", "椰果": "椰果", "中杯": "中杯", "半糖": "半糖", "超大杯": "大杯"} {
			assert.Equal(t, before[was], after[now], now)
		}
		for _, id := range before {
			assert.NotEqual(t, id, after["大杯"], "a new option takes no old id")
		}

		assert.JSONEq(t, `["dish.unknown_option"]`, diner.OK(order.Path("POST /user/order/repetition/%d")).Get("skipped.#.problem.error").Raw)
		assert.JSONEq(t, `[["珍珠,超大杯,半糖",19.5,1]]`, cartLines(diner))
		assert.JSONEq(t, `[["大杯,半糖,珍珠",17],["中杯,半糖,布丁",15]]`, shop.Owner.Details(order).Get("orderDetailList.#.[dishFlavor,amount]").Raw)
	})
}

func TestFlavoursAreTheFreePickOneGroups(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		tea, diner := addTea(shop), shop.Diner("alice")
		stored, before := tea.read(), tea.ids()
		assert.JSONEq(t, `[["甜度","[\"全糖\",\"半糖\"]"]]`, stored.Get("flavors.#.[name,value]").Raw)
		shop.Owner.OK("PUT /admin/dish", stored.Raw)
		assert.JSONEq(t, stored.Get("optionGroups").Raw, tea.read().Get("optionGroups").Raw, "saving the form unchanged changes nothing")

		shop.Owner.OK("PUT /admin/dish", M{"id": tea.id, "flavors": []M{
			{"name": "甜度", "value": `["无糖","半糖"]`}, {"name": "温度", "value": `["热","去冰"]`},
		}})
		assert.Equal(t, before["半糖"], tea.ids()["半糖"])
		diner.OK(add, M{"dishId": tea.id, "dishFlavor": "去冰"})
		assert.JSONEq(t, `[["中杯,半糖,去冰",12,1]]`, cartLines(diner), "the chosen default survives")

		shop.Owner.Do("PUT /admin/dish", M{"id": tea.id, "flavors": []M{{"name": "杯型", "value": `["小杯"]`}}}).Refused(422, "request.invalid")
		shop.Owner.OK("PUT /admin/dish", M{"id": tea.id, "flavors": []M{}})
		assert.JSONEq(t, stored.Get("[optionGroups.0,optionGroups.2]").Raw, tea.read().Get("optionGroups").Raw, "priced groups are left alone")
	})
}

func TestOneTapMarksADishOrAnOptionSoldOut(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		tea, diner, clerk := addTea(shop), shop.Diner("alice"), shop.Owner.Hire("clerk")
		mark := func(option string, soldOut bool) {
			clerk.OK("PUT /admin/dish/soldOut", M{"id": tea.id, "optionId": tea.ids()[option], "soldOut": soldOut})
		}
		diner.OK(add, tea.with("珍珠"))
		mark("珍珠", true)
		shop.Owner.OK("PUT /admin/dish", M{"id": tea.id, "optionGroups": tea.read().Get("optionGroups").Value()})
		assert.JSONEq(t, `["珍珠"]`, diner.OK("GET /user/menu").Get("dishes.0.optionGroups.2.options.#(soldOut==true)#.name").Raw)
		diner.Do(submit, M{"mode": "pickup"}).Refused(409, "dish.option_sold_out")
		diner.Do(add, tea.with("珍珠")).Refused(409, "dish.option_sold_out")

		mark("珍珠", false)
		mark("", true)
		assert.JSONEq(t, "[0]", diner.OK("GET /user/menu/stock").Get("#.left").Raw)
		diner.Do(submit, M{"mode": "pickup"}).Refused(409, "menu.sold_out")
		mark("", false)
		diner.OK(submit, M{"mode": "pickup"})

		mark("半糖", true)
		diner.OK(add, tea.with())
		assert.JSONEq(t, `[["中杯,全糖",12,1]]`, cartLines(diner), "a sold-out default gives way")
	})
}
