package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"kaifan/internal/testkit/apitest"
)

func TestTheAddressBookAsTheMiniProgramUsesIt(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		diner := shop.Diner("alice").With("Access-Control-Allow-Origin", "*")
		const readDefault, makeDefault = "GET /user/addressBook/default", "PUT /user/addressBook/default"
		has(t, diner.OK("GET /user/addressBook/list", M{}), M{"@this": L{}})
		home := diner.AddAddress(M{"sex": "0", "label": 2, "name": "李女士", "type": 2, "isDefault": 1, "provinceName": "北京市", "cityName": nil})
		work := diner.AddAddress()
		has(t, gjson.ParseBytes(diner.Do(readDefault).Refused(404, "address.no_default").Body), M{"code": 0, "msg": "没有查询到默认地址", "data": nil})
		has(t, diner.OK(fmt.Sprintf("GET /user/addressBook/%[1]d?id=%[1]d", home)), M{"userId": diner.ID, "label": "2", "sex": "0", "cityName": "", "isDefault": 0})

		diner.OK(makeDefault, M{"id": work})
		diner.OK(makeDefault, M{"id": home})
		diner.Do(makeDefault, M{"id": 999}).Refused(404, "address.not_found")
		diner.OK("PUT /user/addressBook", M{"id": work, "isDefault": 1})
		diner.OK("PUT /user/addressBook", M{"id": home, "label": nil, "provinceName": "浙江省", "cityName": "杭州市", "districtName": "西湖区", "districtCode": 330106})
		has(t, diner.OK("GET /user/addressBook/list"), M{"#.isDefault": L{1, 0}})
		has(t, diner.OK(readDefault), M{"id": home, "label": "2", "districtCode": "330106"})

		order := diner.Order(shop.Owner.AddDish("面", 10), M{"mode": "delivery", "addressBookId": home})
		diner.OK(at("DELETE /user/addressBook/?id=", home), M{"id": fmt.Sprint(home)})
		has(t, shop.Owner.Details(order), M{"address": "浙江省杭州市西湖区桂花巷 8 号", "consignee": "李女士", "phone": "13800138000"})

		blames(t, diner.Do("POST /user/addressBook", M{"consignee": "李", "phone": "1380013", "detail": "巷"}), "phone")
		adds := apitest.Together(60, func(int) Reply {
			return diner.Do("POST /user/addressBook", M{"consignee": "李", "phone": "13800138000", "detail": "巷"})
		})
		assert.Equal(t, map[string]int{"ok": 49, "address.too_many": 11}, outcomes(adds))
		book := diner.OK("GET /user/addressBook/list").Array()
		apitest.Together(10, func(i int) Reply { return diner.Do(makeDefault, book[i].Raw) })
		has(t, diner.OK("GET /user/addressBook/list"), M{"#(isDefault==1)#|#": 1})
	})
}
