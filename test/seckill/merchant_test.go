package seckill_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/testkit/apitest"
)

func TestASaleIsEditedBeforeItStartsAndOnlyRestockedOrStoppedAfter(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		sale := s.announce(5, M{"beginTime": s.Time(10 * time.Minute)})
		s.Owner.OK("PUT /admin/seckill", M{"id": sale.id, "price": 8.8, "stock": 1})
		assert.JSONEq(t, `["珍珠奶茶",18,8.8,1,"upcoming",false]`, sale.standing().Get("[name,originalPrice,price,stock,phase,captcha]").Raw)

		s.Clock.Advance(10 * time.Minute)
		s.Owner.Do("PUT /admin/seckill", M{"id": sale.id, "price": 1}).Refused(409, "seckill.started")
		sale.awaitGate(s.redis)
		diners := s.diners(3)
		first := sale.win(diners[0])
		assert.Equal(t, 9.8, s.Owner.Details(first).Get("amount").Float(), "the edited price and packing")
		sale.buy(diners[1]).Refused(409, "seckill.sold_out")

		s.Owner.OK(sale.at("POST /admin/seckill/%d/restock"), M{"add": 2})
		sale.winOnceFree(diners[1])
		late := sale.path(diners[2])
		s.Owner.OK(sale.at("POST /admin/seckill/%d/stop"))
		diners[2].Do(sale.execution(late)).Refused(409, "seckill.ended")
		s.Owner.Do(sale.at("POST /admin/seckill/%d/restock"), M{"add": 1}).Refused(409, "seckill.ended")
		s.Owner.Do(sale.at("POST /admin/seckill/%d/stop")).Refused(409, "seckill.ended")

		diners[0].Pay(first, 1)
		assert.JSONEq(t, `[3,2,1,"ended",true]`, sale.standing().Get("[stock,sold,paid,phase,stopped]").Raw)
		assert.Empty(t, s.OK("GET /user/seckill/list").Array())
	})
}

func TestTheMerchantWatchesCountsAndWinners(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		quiet, sale, diners := s.open(7), s.open(10), s.diners(3)
		paid := diners[0].Pay(sale.win(diners[0], M{"addressBookId": diners[0].AddAddress()}), 1)
		unpaid, withdrawn := sale.win(diners[1]), sale.win(diners[2])
		diners[2].OK(withdrawn.Path("PUT /user/order/cancel/%d"))

		assert.Equal(t, "[2,1,8]", sale.counts())
		assert.JSONEq(t, fmt.Sprintf("[[%d,2,1,8],[%d,0,0,7]]", sale.id, quiet.id),
			s.Owner.OK("GET /admin/seckill/page").Get("records.#.[id,sold,paid,remaining]").Raw)
		assert.JSONEq(t, fmt.Sprintf(`[[%q,2,"李女士",false],[%q,1,"",false],[%q,6,"",true]]`, paid.Number, unpaid.Number, withdrawn.Number),
			s.Owner.OK(sale.at("GET /admin/seckill/%d/winners")).Get("records.#.[orderNumber,status,consignee,released]").Raw)
		assert.JSONEq(t, fmt.Sprintf("[3,[%d]]", diners[2].ID),
			s.Owner.OK(sale.at("GET /admin/seckill/%d/winners?page=2&pageSize=2")).Get("[total,records.#.userId]").Raw)
		s.Owner.Do("GET /admin/seckill/999").Refused(404, "seckill.not_found")
		s.Owner.Do("GET /admin/seckill/999/winners").Refused(404, "seckill.not_found")
	})
}

func TestASaleThatCannotBeHonouredIsRefusedWithTheReason(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		few, gone := s.Owner.AddDish("蛋挞", 6, M{"dailyStock": 3}), s.Owner.AddDish("酸梅汤", 8)
		s.Owner.OK("PUT /admin/dish/soldOut", M{"id": gone, "soldOut": true})
		s.Owner.OK("PUT /admin/shop/settings", M{"hours": []M{{"days": []int{1, 2, 3, 4, 5, 6, 7}, "open": "11:00", "close": "14:00"}}})
		for _, c := range []struct {
			change       M
			status       int
			code, naming string
		}{
			{M{"dishId": 999}, 404, "menu.not_found", "not on the menu"},
			{M{"dishId": nil, "setmealId": s.tea}, 404, "menu.not_found", "not on the menu"},
			{M{"dishId": s.Owner.AddDish("柠檬茶", 9, M{"status": 0})}, 409, "menu.off_sale", "柠檬茶"},
			{M{"dishId": gone}, 409, "menu.sold_out", "酸梅汤"},
			{M{"dishId": few}, 409, "menu.few_left", "only 3"},
			{M{"beginTime": s.Time(3 * time.Hour), "endTime": s.Time(4 * time.Hour)}, 409, "seckill.shop_closed", "hours"},
			{M{"dishId": nil}, 422, "request.invalid", "dishId"},
			{M{"setmealId": few}, 422, "request.invalid", "not both"},
			{M{"stock": 0}, 422, "request.invalid", "stock"},
			{M{"price": -1}, 422, "request.invalid", "price"},
			{M{"price": nil}, 422, "request.invalid", "price"},
			{M{"beginTime": s.Time(2 * time.Hour)}, 422, "request.invalid", "endTime"},
			{M{"beginTime": s.Time(-2 * time.Hour), "endTime": s.Time(-time.Hour)}, 422, "request.invalid", "endTime"},
		} {
			refused := s.Owner.With("Accept-Language", "en").Do("POST /admin/seckill", s.terms(4, c.change)).Refused(c.status, c.code)
			assert.Contains(t, refused.Get("msg").String(), c.naming)
		}
		s.Owner.Hire("clerk").Do("POST /admin/seckill", s.terms(4)).Refused(403, "auth.forbidden")
		s.Owner.OK("PUT /admin/shop/settings", M{"delivery": false, "pickup": false})
		s.Owner.Do("POST /admin/seckill", s.terms(4)).Refused(409, "seckill.tables_only")
		assert.Zero(t, s.Owner.OK("GET /admin/seckill/page").Get("total").Int(), "nothing is half saved")
	})
}

func TestWithoutOnlinePaymentWinsArePaidOnHandover(t *testing.T) {
	each(t, []string{"embedded"}, func(t *testing.T, s stall) {
		s.Owner.Do("POST /admin/seckill", s.terms(1, M{"prepaid": true})).Refused(422, "request.invalid")
		sale := s.open(1)
		diner := s.AsDiner(s.OK("POST /user/user/register", M{"phone": "13900139000", "password": "a long enough secret"}))
		s.Owner.Advance(diner.Pay(sale.win(diner), 3), 5)
		assert.Equal(t, "[1,1,0]", sale.counts())
	}, apitest.Real)
}
