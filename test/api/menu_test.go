package api_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"kaifan/internal/testkit/apitest"
)

func TestCategories(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner := shop.Owner
		add := func(name, kind, sort string) int64 {
			return owner.OK("POST /admin/category", M{"name": name, "type": kind, "sort": sort}).Get("id").Int()
		}
		hot, cold, sets := add("热 菜", "1", "2"), add("凉菜", "1", "2"), add("套餐", "2", "1")
		says(t, owner.Do("POST /admin/category", M{"name": " 热 菜 ", "type": 1}).Refused(409, "name.taken"), "'热 菜'已存在")
		has(t, owner.OK("GET /admin/category/page?page=1&pageSize=10"), M{"records.#.id": L{sets, cold, hot}, "records.#.status": L{0, 0, 0}})
		has(t, owner.OK("GET /admin/category/page?type=1&name=凉"), M{"total": 1, "records.0.id": cold})
		has(t, owner.OK("GET /admin/category/page?page=9&pageSize=2"), M{"total": 3, "records": L{}})
		has(t, shop.OK("GET /user/category/list"), M{"@this": L{}})

		for _, id := range []int64{hot, cold, sets} {
			owner.OK(at("POST /admin/category/status/1?id=", id))
		}
		owner.OK("PUT /admin/category", M{"id": hot, "name": nil, "sort": 0, "type": 2})
		has(t, shop.OK("GET /user/category/list"), M{"#.name": L{"热 菜", "套餐", "凉菜"}, "#.type": L{1, 2, 1}})
		has(t, owner.OK("GET /admin/category/list?type=2&page=1&pageSize=1000"), M{"#.id": L{sets}})

		dish := owner.AddDish("面", 10, M{"categoryId": hot})
		owner.OK("POST /admin/setmeal", M{"name": "单人餐", "price": 9, "categoryId": sets, "setmealDishes": []M{{"dishId": dish, "copies": 1}}})
		says(t, owner.Do(at("DELETE /admin/category?id=", hot)).Refused(409, "category.in_use"), "当前分类关联了菜品,不能删除")
		says(t, owner.Do(at("DELETE /admin/category?id=", sets)).Refused(409, "category.in_use"), "当前分类关联了套餐,不能删除")
		owner.OK(at("DELETE /admin/category?id=", cold))
		owner.Do("PUT /admin/category", M{"id": cold, "sort": 1}).Refused(404, "category.not_found")

		has(t, shop.OK(at("GET /user/dish/list?categoryId=", hot)), M{"#": 1})
		owner.OK(at("POST /admin/category/status/0?id=", hot))
		has(t, shop.OK(at("GET /user/dish/list?categoryId=", hot)), M{"#": 0})
		shop.Diner("alice").Do("POST /user/shoppingCart/add", M{"dishId": dish}).Refused(409, "menu.off_sale")
	})
}

func TestDishesAsTheStockConsoleEditsThem(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, category := shop.Owner, shop.Owner.AddCategory(1)
		noodles := owner.OK("POST /admin/dish", M{
			"name": "担担面", "categoryId": category, "price": "18.50", "image": "", "description": "", "status": 0, "code": "",
			"flavors": []M{{"name": "辣度", "value": `["不辣","微辣"]`}, {"name": "", "value": "[]"}},
		}).Get("id").Int()
		rice := owner.AddDish("米饭", 2, M{"categoryId": category})
		read := func() gjson.Result { return owner.OK(at("GET /admin/dish/", noodles)) }
		has(t, read(), M{"price": 18.5, "status": 0, "flavors.#.[dishId,name,value]": L{L{noodles, "辣度", `["不辣","微辣"]`}}})

		for query, ids := range map[string]L{"status=": {rice, noodles}, "status=0": {noodles}, "name=米": {rice}, "categoryId=999": {}} {
			has(t, owner.OK("GET /admin/dish/page?page=1&pageSize=10&"+query), M{"records.#.id": ids, "total": len(ids)})
		}
		has(t, shop.OK(at("GET /user/dish/list?categoryId=", category)), M{"#.id": L{rice}, "0.flavors": L{}})
		owner.OK(fmt.Sprintf("POST /admin/dish/status/1?id=%d,%d", noodles, rice))
		has(t, owner.OK(at("GET /admin/dish/list?categoryId=", category)), M{"#.id": L{rice, noodles}})
		has(t, owner.OK("GET /admin/dish/list?name=担"), M{"#.id": L{noodles}})

		form := read().Value().(M)
		form["categoryName"], form["price"], form["flavors"] = nil, "19", []M{{"name": "忌口", "value": `["不要葱"]`}}
		owner.OK("PUT /admin/dish", form)
		edited := read()
		has(t, edited, M{"price": 19, "flavors.#.name": L{"忌口"}})

		// A refused edit saves none of itself.
		blames(t, owner.Do("PUT /admin/dish", M{"id": noodles, "price": 1, "flavors": []M{{"name": "辣度", "value": "不辣"}}}), "flavors.0.value")
		owner.Do("PUT /admin/dish", M{"id": noodles, "name": "米饭", "flavors": L{}}).Refused(409, "name.taken")
		owner.Do("PUT /admin/dish", M{"id": noodles, "price": 1, "categoryId": owner.AddCategory(2)}).Refused(422, "category.unfit")
		owner.Do(fmt.Sprintf("POST /admin/dish/status/0?id=%d,999", noodles)).Refused(404, "dish.not_found")
		assert.Equal(t, edited.Raw, read().Raw)

		both := fmt.Sprintf("DELETE /admin/dish?ids=%d,%d", noodles, rice)
		owner.OK(at("POST /admin/dish/status/0?id=", noodles))
		says(t, owner.Do(both).Refused(409, "dish.on_sale"), "起售中的菜品不能删除")
		has(t, owner.OK("GET /admin/workspace/overviewDishes"), M{"sold": 1, "discontinued": 1})
		owner.OK(at("POST /admin/dish/status/0?id=", rice))
		owner.OK(both)
		has(t, owner.OK("GET /admin/dish/page"), M{"total": 0, "records": L{}})
	})
}

func TestSetMealsFollowTheirDishes(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, category := shop.Owner, shop.Owner.AddCategory(2)
		noodles, tea := owner.AddDish("面", 18, M{"description": "手擀"}), owner.AddDish("茶", 6)
		meal := owner.OK("POST /admin/setmeal", M{
			"name": "单人餐", "categoryId": category, "price": "22", "status": 0, "code": "", "dishList": L{}, "idType": category,
			"setmealDishes": []M{{"dishId": noodles, "name": "龙虾", "price": 1, "copies": 99}},
		}).Get("id").Int()
		assert.NotContains(t, []int64{noodles, tea}, meal, "the mini-program's badges need ids that differ")
		read := func() gjson.Result { return owner.OK(at("GET /admin/setmeal/", meal)) }
		listed := func() gjson.Result { return shop.OK(at("GET /user/setmeal/list?categoryId=", category)) }
		owner.OK("PUT /admin/dish", M{"id": noodles, "name": "拉面"})
		has(t, read(), M{"setmealDishes.#.[setmealId,dishId,name,price,copies]": L{L{meal, noodles, "拉面", 18, 99}}})
		has(t, owner.OK("GET /admin/setmeal/page?status=0&name=单"), M{"records.#.id": L{meal}})
		has(t, owner.OK("GET /admin/workspace/overviewSetmeals"), M{"sold": 0, "discontinued": 1})

		blames(t, owner.Do("PUT /admin/setmeal", M{"id": meal, "price": 1, "setmealDishes": []M{{"dishId": 999, "copies": 1}}}), "setmealDishes.0.dishId")
		has(t, read(), M{"price": 22, "setmealDishes.#": 1})
		form := read().Value().(M)
		form["status"], form["setmealDishes"] = 1, []M{{"dishId": tea, "copies": 2}, {"dishId": noodles, "copies": 1}}
		owner.OK("PUT /admin/setmeal", form)
		has(t, shop.OK(at("GET /user/setmeal/dish/", meal)), M{"#.[name,copies,image,description]": L{L{"茶", 2, "", ""}, L{"拉面", 1, "", "手擀"}}})
		says(t, owner.Do(at("DELETE /admin/setmeal?ids=", meal)).Refused(409, "setmeal.on_sale"), "起售中的套餐不能删除")

		// The switch and the edit form obey the same rules.
		for _, set := range []func(kind string, id int64, status int) Reply{
			func(kind string, id int64, status int) Reply {
				return owner.Do(fmt.Sprintf("POST /admin/%s/status/%d?id=%d", kind, status, id))
			},
			func(kind string, id int64, status int) Reply {
				return owner.Do("PUT /admin/"+kind, M{"id": id, "status": status})
			},
		} {
			has(t, listed(), M{"#.id": L{meal}})
			set("dish", tea, 0).Data()
			has(t, listed(), M{"#": 0})
			says(t, set("setmeal", meal, 1).Refused(409, "setmeal.stopped_member"), "套餐内包含未启售菜品，无法启售")
			set("dish", tea, 1).Data()
			set("setmeal", meal, 1).Data()
		}

		owner.OK(at("POST /admin/dish/status/0?id=", tea))
		says(t, owner.Do(at("DELETE /admin/dish?ids=", tea)).Refused(409, "dish.in_setmeal"), "当前菜品关联了套餐,不能删除")
		owner.OK(at("DELETE /admin/setmeal?ids=", meal))
		owner.OK(at("DELETE /admin/dish?ids=", tea))
	})
}

func TestAwkwardTextIsStoredAndSearchedLiterally(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, category, diner := shop.Owner, shop.Owner.AddCategory(1), shop.Diner("alice")
		names := []string{"🍜面", "🍚面", "100%橙汁", "a_b", "axb", `Joe's "best", hot!`, `back\slash?`}
		var dish int64
		for _, name := range names {
			dish = owner.AddDish(name, 10, M{"categoryId": category})
			owner.OK("POST /admin/category", M{"name": name, "type": 1})
			addSetmeal(owner, name, 10, dish)
		}
		for part, index := range map[string]int{"🍜": 0, "%": 2, "_": 3, "'": 5, `"BEST",`: 5, "!": 5, `\`: 6, "?": 6} {
			for _, kind := range []string{"dish", "category", "setmeal"} {
				has(t, owner.OK("GET /admin/"+kind+"/page?name="+url.QueryEscape(part)), M{"records.#.name": L{names[index]}})
			}
		}
		all := strings.Join(names, "")
		order := diner.Order(dish, M{"mode": "delivery", "remark": all, "addressBookId": diner.AddAddress(M{"consignee": all, "detail": all})})
		owner.OK("PUT /admin/order/cancel", M{"id": order.ID, "cancelReason": all})
		has(t, owner.Details(order), M{"remark": all, "consignee": all, "address": all, "cancelReason": all, "orderDetailList.0.name": names[6]})
		has(t, owner.OK("GET /admin/order/conditionSearch?number=%25&phone=_"), M{"total": 0})

		// The longest texts also fit wherever an order copies them.
		bowls := func(count int) string { return strings.Repeat("🍜", count) }
		address := diner.AddAddress(M{"consignee": bowls(50), "provinceName": bowls(32), "cityName": "市" + bowls(31), "districtName": bowls(32), "detail": bowls(200)})
		order = diner.Pay(diner.Order(owner.AddDish(bowls(32), 999999.99), M{"mode": "delivery", "addressBookId": address}), online)
		owner.OK(refund, M{"id": order.ID, "reason": bowls(200), "items": []M{{"lineId": 1, "number": 1}}})
		owner.OK("PUT /admin/order/rejection", M{"id": order.ID, "rejectionReason": bowls(200)})
		has(t, owner.Details(order), M{"address": bowls(32) + "市" + bowls(263), "refunds.#.reason": L{bowls(200), bowls(200)}})
	})
}
