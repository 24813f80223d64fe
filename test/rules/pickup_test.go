package rules_test

import (
	"encoding/base64"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
)

func TestAPickupIsCalledByNumberAndItsDinerIsTold(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish, diner := shop.Owner.AddDish("汤面", 20), shop.Diner("alice")
		ready := shop.Owner.Advance(diner.Pay(diner.Order(dish, M{"phone": "13800138000"}), 1), 3)
		shop.Owner.Advance(diner.Pay(diner.Order(dish), 1), 3)
		shop.Owner.Advance(diner.Pay(diner.Order(dish, deliverTo(diner.AddAddress())), 1), 4)
		diner.Order(dish)
		assert.JSONEq(t, `{"preparing":[1,2],"ready":[]}`, shop.OK("GET /user/shop/serving").Raw)

		notices := diner.Socket()
		shop.Owner.OK(ready.Path("PUT /admin/order/delivery/%d"))
		assert.JSONEq(t, ready.Path("[3,%d,4]"), notices.Next().Get("[type,orderId,status]").Raw)
		assert.JSONEq(t, `{"preparing":[2],"ready":[1]}`, shop.OK("GET /user/shop/serving").Raw)
		shop.Owner.OK(ready.Path("PUT /admin/order/complete/%d"))
		assert.JSONEq(t, `{"preparing":[2],"ready":[]}`, shop.OK("GET /user/shop/serving").Raw)

		shop.Owner.OK(settings, M{"pickup": false})
		tryOrder(diner, M{"dishId": dish}).Refused(409, "order.mode_off")
	})
}

// scan reads a table's QR code, and returns the secret in it.
func scan(shop *apitest.Shop, table int64) string {
	printed := shop.Owner.OK(fmt.Sprintf("GET /admin/table/%d/code", table))
	encoded := strings.TrimPrefix(printed.Get("image").String(), "data:image/png;base64,")
	_, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	require.NoError(shop.T, err)
	code := strings.TrimPrefix(printed.Get("url").String(), shop.URL+"/m/?table=")
	require.Regexp(shop.T, "^[A-Z2-7]{20}$", code)
	return code
}

func TestAGuestOrdersForAScannedTableUntilItsCodeIsReplaced(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		line := M{"dishId": shop.Owner.AddDish("汤面", 20)}
		shop.Owner.OK(settings, M{"minimumOrder": 50})
		table := shop.Owner.OK("POST /admin/table", M{"name": "窗边"}).Get("id").Int()
		seat := M{"mode": "table", "tableCode": scan(shop, table)}
		shop.Do("POST /user/user/guest", M{"tableCode": fmt.Sprint(table)}).Refused(404, "table.not_found")
		guest := shop.AsDiner(shop.OK("POST /user/user/guest", seat))

		order := guest.Pay(placed(tryOrder(guest, line, seat)), 3)
		assert.JSONEq(t, `["table","窗边",20,1]`, shop.Owner.Details(order).Get("[mode,tableName,amount,pickupNumber]").Raw)
		shop.AsDiner(shop.OK("POST /user/user/guest", seat)).Do(order.Path("GET /user/order/orderDetail/%d")).Refused(404, "order.not_found")
		tryOrder(guest, line).Refused(403, "order.guest")
		tryOrder(guest, line, M{"mode": "table"}).Refused(404, "table.not_found")

		shop.Owner.OK(fmt.Sprintf("POST /admin/table/%d/code", table))
		tryOrder(guest, line, seat).Refused(404, "table.not_found")
		shop.Do("POST /user/user/guest", seat).Refused(404, "table.not_found")
		assert.Equal(t, "窗边", shop.OK("GET /user/shop/table/"+scan(shop, table)).Get("name").String())
	})
}

func TestTheNightlySweepClosesPickupAndTableOrdersLeftReady(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		dish, diner := shop.Owner.AddDish("汤面", 20), shop.Diner("alice")
		seat := M{"mode": "table", "tableCode": scan(shop, shop.Owner.OK("POST /admin/table", M{"name": "A1"}).Get("id").Int())}
		reach := func(status int, request M) apitest.Order {
			return shop.Owner.Advance(diner.Pay(diner.Order(dish, request), 1), status)
		}
		status := func(o apitest.Order) int { return int(shop.Owner.Details(o).Get("status").Int()) }
		pickup, table, cooking := reach(4, M{}), reach(4, seat), reach(3, M{})
		tomorrow := date(shop, 1)
		jump(shop, tomorrow, "00:30")
		late := reach(4, M{})
		require.NoError(t, shop.App.Checkout.CompleteForgotten(t.Context()))
		assert.Equal(t, 4, status(pickup), "not before 01:00")

		jump(shop, tomorrow, "01:00")
		require.NoError(t, shop.App.Checkout.CompleteForgotten(t.Context()))
		assert.Equal(t, []int{5, 5, 3, 4}, []int{status(pickup), status(table), status(cooking), status(late)})
	})
}
