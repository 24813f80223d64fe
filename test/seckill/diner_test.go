package seckill_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/app"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/platform/ratelimit"
	"kaifan/internal/testkit/apitest"
)

func TestListingsAreOpenAndCacheableAndTheTimeIsTheServers(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		later, now := s.announce(5, M{"beginTime": s.Time(30 * time.Minute)}), s.open(3)
		list, detail := s.Do("GET /user/seckill/list"), s.Do(later.at("GET /user/seckill/%d/detail"))
		assert.JSONEq(t, fmt.Sprintf(`[[%d,"live",3],[%d,"upcoming",5]]`, now.id, later.id), list.Data().Get("#.[id,phase,remaining]").Raw)
		assert.JSONEq(t, `["珍珠奶茶",9.9,18]`, detail.Data().Get("[name,price,originalPrice]").Raw)
		assert.Equal(t, "public, max-age=1", list.Header.Get("Cache-Control"))
		assert.Equal(t, "public, max-age=1", detail.Header.Get("Cache-Control"))
		s.Do("GET /user/seckill/999/detail").Refused(404, "seckill.not_found")

		before, told := s.Clock.Now().UnixMilli(), s.Do("GET /user/seckill/time/now")
		assert.IsNonDecreasing(t, []int64{before, told.Data().Get("epochMs").Int(), s.Clock.Now().UnixMilli()})
		assert.Equal(t, "no-store", told.Header.Get("Cache-Control"))

		now.win(s.Diner("alice"))
		apitest.Eventually(t, "the listing counts the win", func() bool { return s.OK("GET /user/seckill/list").Get("0.remaining").Int() == 2 })
	})
}

func TestAPathServesOneDinerInOneSaleWhileItIsLive(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		sale, other := s.announce(5, M{"beginTime": s.Time(10 * time.Minute), "endTime": s.Time(18 * time.Minute)}), s.open(5)
		alice, bob := s.Diner("alice"), s.Diner("bob")
		alice.Do(sale.at("POST /user/seckill/%d/exposer"), M{}).Refused(409, "seckill.not_started")

		s.Clock.Advance(10 * time.Minute)
		path := sale.path(alice)
		bob.Do(sale.execution(path)).Refused(403, "seckill.bad_path")
		alice.Do(other.execution(path)).Refused(403, "seckill.bad_path")
		assert.Equal(t, 401, s.Do(sale.execution(path)).Status)
		captchaID := alice.OK(sale.at("GET /user/seckill/%d/captcha")).Get("captchaId").String()
		for _, wrong := range []string{"guess", path[1:], path + "A", strings.ToLower(path), captchaID} {
			alice.Do(sale.execution(wrong)).Refused(403, "seckill.bad_path")
		}

		s.Clock.Advance(5 * time.Minute)
		alice.Do(sale.execution(path)).Refused(403, "seckill.bad_path")
		path = sale.path(alice)
		s.Clock.Advance(3 * time.Minute)
		alice.Do(sale.execution(path)).Refused(409, "seckill.ended")
		alice.Do(sale.at("POST /user/seckill/%d/exposer"), M{}).Refused(409, "seckill.ended")
		alice.Do(sale.at("GET /user/seckill/%d/captcha")).Refused(409, "seckill.ended")
		assert.Equal(t, "none", sale.result(alice).Get("state").String())
		assert.Equal(t, "[0,0,5]", sale.counts())
		alice.Do("GET /user/seckill/999/result").Refused(404, "seckill.not_found")
	})
}

func TestAGuestCannotJoin(t *testing.T) {
	each(t, []string{"embedded"}, func(_ *testing.T, s stall) {
		sale := s.open(5)
		s.Owner.OK("POST /admin/table", M{"name": "A1"})
		guest := s.AsDiner(s.OK("POST /user/user/guest", M{"tableCode": s.Owner.OK("GET /admin/table/list").Get("0.code").String()}))
		guest.Do(sale.at("GET /user/seckill/%d/captcha")).Refused(403, "seckill.guest")
		guest.Do(sale.at("POST /user/seckill/%d/exposer"), M{}).Refused(403, "seckill.guest")
	})
}

func TestEachStepIsLimitedForEachDiner(t *testing.T) {
	const allowed = 3
	each(t, oneNode, func(t *testing.T, s stall) {
		sale := s.open(5)
		for _, diner := range s.diners(2) {
			execution := sale.execution(sale.path(diner))
			for operation, left := range map[string]int{
				sale.at("GET /user/seckill/%d/captcha"): allowed, sale.at("POST /user/seckill/%d/exposer"): allowed - 1, execution: allowed,
			} {
				for range left {
					diner.OK(operation)
				}
				assert.NotEmpty(t, diner.Do(operation).Refused(429, "request.too_fast").Header.Get("Retry-After"))
			}
			sale.wonOrder(diner)
		}
	}, func(config *app.Config) {
		for _, name := range []string{middleware.LimitCaptcha, middleware.LimitPath, middleware.LimitPurchase} {
			config.Limits[name] = ratelimit.Rule{Count: allowed, Window: time.Hour}
		}
	})
}

func TestAWinIsAnOrderLikeAnyOther(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		s.Owner.OK("PUT /admin/shop/settings", M{"minimumOrder": 30})
		s.Owner.OK("PUT /admin/dish", M{"id": s.tea, "optionGroups": []M{
			{"name": "甜度", "min": 1, "max": 1, "options": []M{{"name": "全糖"}, {"name": "半糖", "isDefault": true}}},
		}})
		sale, alice := s.open(2), s.Diner("alice")
		alice.OK("POST /user/shoppingCart/add", M{"dishId": s.tea})
		order := sale.win(alice, M{"addressBookId": alice.AddAddress()})
		assert.JSONEq(t, `[1,"flash","delivery",16.9,1,[["半糖",9.9,1]]]`,
			s.Owner.Details(order).Get("[status,channel,mode,amount,pickupNumber,orderDetailList.#.[dishFlavor,amount,number]]").Raw)
		assert.Len(t, alice.OK("GET /user/shoppingCart/list").Array(), 1, "the cart is left alone")

		alice.Do("PUT /user/order/payment", M{"orderNumber": order.Number, "payMethod": 3}).Refused(422, "payment.handover_off")
		s.Owner.Advance(alice.Pay(order, 1), 5)
		s.Owner.OK("POST /admin/order/refund", M{"id": order.ID, "reason": "洒了", "items": []M{{"lineId": 1, "number": 1}}})
		assert.JSONEq(t, "[5,10.9]", s.Owner.Details(order).Get("[status,refundedAmount]").Raw)
		assert.Equal(t, "[1,1,1]", sale.counts())

		meal := s.Owner.OK("POST /admin/setmeal", M{
			"name": "双杯", "price": 30, "status": 1, "categoryId": s.Owner.AddCategory(2), "setmealDishes": []M{{"dishId": s.tea, "copies": 2}},
		}).Get("id").Int()
		order = s.open(1, M{"dishId": nil, "setmealId": meal, "price": 0}).win(alice)
		assert.JSONEq(t, `["pickup","双杯*1;",1]`, s.Owner.Details(order).Get("[mode,orderDishes,amount]").Raw)
	})
}

func TestAskingAgainTakesNoStock(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		sale, diners := s.open(2), s.diners(2)
		execution := sale.execution(sale.path(diners[0]))
		for _, reply := range apitest.Together(20, func(int) apitest.Reply { return diners[0].Do(execution) }) {
			assert.Contains(t, []string{"queued", "won"}, reply.Data().Get("state").String())
		}
		order := sale.wonOrder(diners[0])
		assert.Equal(t, order.ID, diners[0].OK(execution).Get("orderId").Int())
		assert.Equal(t, "[1,0,1]", sale.counts())
		sale.win(diners[1])
	})
}

func TestALostEntryHasItsReasonGivesItsUnitBackAndMayTryAgain(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		sale, alice := s.open(1), s.Diner("alice")
		loses := func(code string, body ...any) {
			t.Helper()
			sale.buy(alice, body...).Data()
			result := sale.outcome(alice)
			assert.JSONEq(t, fmt.Sprintf(`["lost",%q]`, code), result.Get("[state,reason.error]").Raw)
			assert.NotEmpty(t, result.Get("reason.zh").String())
			assert.Equal(t, "[0,0,1]", sale.counts())
		}
		loses("order.no_address", M{"addressBookId": s.Diner("bob").AddAddress()})

		s.Owner.OK(fmt.Sprint("POST /admin/dish/status/0?id=", s.tea))
		loses("menu.off_sale")
		s.Owner.OK(fmt.Sprint("POST /admin/dish/status/1?id=", s.tea))

		s.Owner.OK("PUT /admin/shop/0")
		loses("shop.closed")
		s.Owner.OK("PUT /admin/shop/1")
		sale.win(alice)
	})
}
