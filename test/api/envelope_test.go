package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/testkit/apitest"
)

func TestTheStockConsoleGets200OnlyWhereItShowsTheMessage(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		category := shop.Owner.AddCategory(1)
		shop.Owner.AddDish("面", 10, M{"categoryId": category})
		for _, c := range []struct {
			operation    string
			body         any
			admin, alias int
		}{
			{"POST %s/employee/login", M{"username": "nobody", "password": "mistyped"}, 401, 200},
			{"PUT %s/employee/editPassword", M{"oldPassword": "mistyped", "newPassword": "abc123"}, 422, 200},
			{"POST %s/category", M{"name": "", "type": 1}, 422, 200},
			{"DELETE %s/category?id=1", nil, 409, 200},
			{"PUT %s/order/confirm", M{"id": "9"}, 404, 200},
			{"POST %s/dish/status/1?id=9", nil, 404, 200},
			{"POST %s/category", "{", 400, 400},
			{"POST %s/category", strings.Repeat(" ", route.MaxBody+1), 413, 413},
			{"POST %s/employee/status/0?id=1", nil, 409, 409},
			{"POST %s/category/status/1?id=9", nil, 404, 404},
			{"PUT %s/setmeal", M{"id": 9}, 404, 404},
			{"PUT %s/shop/2", nil, 422, 422},
			{"GET %s/dish/page?pageSize=1001", nil, 422, 422},
			{"GET %s/employee/page?page=-1", nil, 422, 422},
			{"GET %s/category/page?type=3", nil, 422, 422},
			{"GET %s/order/details/9", nil, 404, 404},
			{"GET %s/report/top10?begin=x", nil, 422, 422},
			{"GET %s/report/export?begin=x", nil, 422, 422},
			{"GET %s/nothing", nil, 404, 404},
		} {
			admin, alias := shop.Owner.Do(fmt.Sprintf(c.operation, "/admin"), c.body), shop.Owner.Do(fmt.Sprintf(c.operation, "/api"), c.body)
			assert.Equal(t, []int{c.admin, c.alias}, []int{admin.Status, alias.Status}, c.operation)
			assert.Equal(t, string(admin.Body), string(alias.Body))
			has(t, gjson.ParseBytes(alias.Body), M{"code": 0, "data": nil})
		}
		assert.JSONEq(t, `{"code":1,"msg":null,"data":null}`, string(shop.Owner.Do("PUT /api/shop/1/").Body))
	})
}

func TestMessagesAreChineseUnlessEnglishIsPreferred(t *testing.T) {
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()})
	const chinese, english = "价格（price）至少为 0.01", "price must be at least 0.01"
	for preferred, message := range map[string]string{"": chinese, "zh-CN,zh;q=0.9,en;q=0.8": chinese, "zh-TW": chinese, "fr": chinese, "en-GB,zh;q=0.5": english} {
		says(t, shop.Owner.With("Accept-Language", preferred).Do("POST /admin/dish", M{"price": -1}), message)
	}
}
