package wechat_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/wechattest"
)

func TestPayingWorksWithEitherKindOfKeyAndWithBoth(t *testing.T) {
	t.Parallel()
	for name, keys := range map[string]wechattest.Keys{"public key": wechattest.PublicKey, "certificate": wechattest.Certificate, "both": wechattest.Both} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, sqlite(t), keys)
			for round := range 4 {
				if round == 2 {
					s.wx.RenewCertificate()
					s.Clock.Advance(time.Minute)
				}
				assert.JSONEq(t, `[2,1,["done"]]`, s.read(s.paid(), "[status,payStatus,payments.#.state]").Raw)
			}
			s.assertBooks()
			assert.Equal(t, map[bool]int{true: 0, false: 2}[keys == wechattest.PublicKey], s.wx.Calls(wechattest.Certificates))
		})
	}
}

func TestWeChatIsAskedForTheShopsPriceUnderADescriptionThatFits(t *testing.T) {
	s := one(t)
	for _, name := range []string{"🍜🌶️", strings.Repeat("辣", 30), strings.Repeat("麻", 30)} {
		s.diner.OK("POST /user/shoppingCart/add", M{"dishId": s.Owner.AddDish(name, 6)})
	}
	trade := s.wx.Trade(s.pay(s.diner.Order(s.dish, M{"amount": 1})))
	assert.EqualValues(t, 4600, trade.Total)
	assert.Contains(t, trade.Description, "辣辣辣")
}

func TestAFreeOrderSkipsPayment(t *testing.T) {
	s := one(t)
	sale := "/user/seckill/" + s.Owner.OK("POST /admin/seckill", M{
		"dishId": s.dish, "price": 0, "stock": 1, "captcha": false, "beginTime": s.Time(-time.Minute), "endTime": s.Time(time.Hour),
	}).Get("id").Raw
	s.diner.OK("POST " + sale + "/" + s.diner.OK("POST "+sale+"/exposer").Get("path").Str + "/execution")
	won := s.diner.OK("GET " + sale + "/result")
	o := apitest.Order{ID: won.Get("orderId").Int(), Number: won.Get("orderNumber").Str}
	assert.True(t, s.prepay(o).Data().Get("paid").Bool())
	assert.EqualValues(t, 2, s.read(o, "status").Int())
	assert.Zero(t, s.wx.Calls(wechattest.Prepay))
}

func TestADinerWithoutAWeChatLoginIsToldWhyTheyCannotPayOnline(t *testing.T) {
	s := one(t)
	s.diner = s.AsDiner(s.OK("POST /user/user/register", M{"phone": "13800138000", "password": "noodles-4-me"}))
	o := s.diner.Order(s.dish)
	s.prepay(o).Refused(422, "payment.needs_wechat")
	s.diner.Pay(o, 3)
	s.await(o, "payments.#.state", `["closed"]`)
}

func TestAFailedPrepayIsAFailureAndIsRepeatedUnderItsNumber(t *testing.T) {
	s := one(t)
	o := s.diner.Order(s.dish)
	faults := []wechattest.Fault{
		wechattest.Drop, wechattest.Busy, wechattest.Throttle, wechattest.LoseReply, wechattest.MisSign, wechattest.Unsigned, wechattest.Stale,
	}
	s.wx.Next(wechattest.Prepay, faults...)
	for range faults {
		s.prepay(o).Refused(503, "payment.provider_failed")
		s.Clock.Advance(time.Second)
	}
	number := s.pay(o)
	assert.Equal(t, `["`+number+`"]`, s.read(o, "payments.#.number").Raw)
}

func TestABadCallbackIsRefusedAndChangesNothing(t *testing.T) {
	s := one(t)
	s.wx.Inject(only(wechattest.Query, wechattest.Busy))
	o := s.diner.Order(s.dish)
	s.pay(o)
	notice := s.wx.Withhold()[0]
	with := func(field string, value any) wechattest.Notice {
		changed := notice
		changed.Content = maps.Clone(notice.Content)
		changed.Content[field] = value
		return changed
	}
	for _, fault := range []wechattest.Fault{wechattest.MisSign, wechattest.Unsigned, wechattest.Stale} {
		assert.Equal(t, 401, s.wx.Send(notice, fault))
	}
	otherKey := notice
	otherKey.Key = strings.Repeat("k", 32)
	assert.Equal(t, 400, s.wx.Send(otherKey, wechattest.None))
	assert.Equal(t, 400, s.wx.Send(with("appid", "wxffffffffffffffff"), wechattest.None))
	assert.Equal(t, 400, s.wx.Send(with("mchid", "1900000110"), wechattest.None))
	assert.Equal(t, 422, s.wx.Send(with("amount", M{"total": 100, "payer_total": 2800}), wechattest.None))
	assert.Equal(t, 404, s.wx.Send(with("out_trade_no", "123456789"), wechattest.None))
	assert.Equal(t, 200, s.wx.Send(with("trade_state", "NOTPAY"), wechattest.None))
	assert.Equal(t, 413, s.Do("POST /notify/paySuccess", strings.Repeat(" ", 1<<20+1)).Status)
	assert.JSONEq(t, `[1,0]`, s.read(o, "[status,payStatus]").Raw)

	assert.Equal(t, 200, s.wx.Send(notice, wechattest.None))
	assert.JSONEq(t, `[2,1]`, s.read(o, "[status,payStatus]").Raw)
}

// only strikes every exchange of one operation.
func only(target wechattest.Operation, fault wechattest.Fault) func(wechattest.Operation) wechattest.Fault {
	return func(op wechattest.Operation) wechattest.Fault {
		if op == target {
			return fault
		}
		return wechattest.None
	}
}

func TestACallbackThatCannotBeStoredIsNotAcknowledged(t *testing.T) {
	s := one(t)
	o := s.diner.Order(s.dish)
	s.pay(o)
	rename := func(from, to string) {
		_, err := s.App.DB.Exec(t.Context(), "ALTER TABLE "+from+" RENAME TO "+to)
		require.NoError(t, err)
	}
	rename("order_events", "away")
	assert.Equal(t, 1, s.wx.Deliver())
	rename("away", "order_events")
	assert.Zero(t, s.wx.Deliver())
	assert.EqualValues(t, 2, s.read(o, "status").Int())
}

func TestRepeatedCallbacksPayOnceAndNeverRewind(t *testing.T) {
	each(t, func(t *testing.T, s *shop) {
		o := s.diner.Order(s.dish, M{"mode": "delivery", "addressBookId": s.diner.AddAddress()})
		s.pay(o)
		notice := s.wx.Withhold()[0]
		for _, reply := range apitest.Together(6, func(int) apitest.Reply { return apitest.Reply{Status: s.wx.Send(notice, wechattest.None)} }) {
			assert.Equal(t, http.StatusOK, reply.Status)
		}
		s.Owner.Advance(o, 4)
		assert.Equal(t, http.StatusOK, s.wx.Send(notice, wechattest.None))
		assert.JSONEq(t, `[4,["placed","paid","accepted","dispatched"],[]]`, s.read(o, "[status,timeline.#.action,refunds]").Raw)
	})
}

func TestACallbackThatNeverComesIsMadeUpForByAsking(t *testing.T) {
	each(t, func(_ *testing.T, s *shop) {
		s.wx.Next(wechattest.Query, wechattest.MisSign, wechattest.Busy)
		o := s.diner.Order(s.dish)
		s.pay(o)
		s.restart()
		s.await(o, "status", "2")
		s.assertBooks()
	})
}

func TestPayingAgainBeforeTheCallbackChargesNothingMore(t *testing.T) {
	s := one(t)
	o := s.diner.Order(s.dish)
	s.pay(o)
	assert.True(t, s.prepay(o).Data().Get("paid").Bool())
	assert.JSONEq(t, `[2,["done"]]`, s.read(o, "[status,payments.#.state]").Raw)
}

func TestATimeoutClosesThePayment(t *testing.T) {
	s := one(t)
	o := s.diner.Order(s.dish)
	s.prepay(o).Data()
	s.wx.Next(wechattest.Close, wechattest.Busy, wechattest.Drop, wechattest.LoseReply)
	s.Clock.Advance(16 * time.Minute)
	s.await(o, "[status,payments.#.state]", `[6,["closed"]]`)
	assert.Equal(t, "CLOSED", s.wx.Trade(s.read(o, "payments.0.number").Str).State)
}

func TestAPaymentThatSlipsThroughATimeoutIsRefunded(t *testing.T) {
	each(t, func(t *testing.T, s *shop) {
		o := s.diner.Order(s.dish)
		s.prepay(o).Data()
		s.Clock.Advance(16 * time.Minute)
		s.await(o, "[status,payments.#.state]", `[6,["closed"]]`)
		s.wx.PayAnyway(s.read(o, "payments.0.number").Str)
		s.wx.Deliver()
		s.refunded(o)
		assert.JSONEq(t, `[6,2,28]`, s.read(o, "[status,payStatus,refundedAmount]").Raw)
	})
}

func TestAPaymentFoundWhileClosingIsRefunded(t *testing.T) {
	s := one(t)
	o := s.diner.Order(s.dish)
	s.wx.Inject(only(wechattest.Query, wechattest.Busy))
	s.pay(o)
	s.wx.Withhold()
	s.diner.OK(o.Path("PUT /user/order/cancel/%d"))
	s.until("closing has failed", func() bool { return s.wx.Calls(wechattest.Close) > 1 })
	assert.Equal(t, "pending", s.read(o, "payments.0.state").Str)
	s.wx.Inject(nil)
	s.refunded(o)
}

func TestNoDialogIsGivenForAnOrderCancelledDuringItsPrepay(t *testing.T) {
	s := one(t)
	o := s.diner.Order(s.dish)
	arrived, closed, replied := make(chan struct{}), make(chan struct{}), make(chan apitest.Reply)
	s.wx.Inject(func(op wechattest.Operation) wechattest.Fault {
		if op == wechattest.Prepay {
			close(arrived)
			<-closed
		}
		return wechattest.None
	})
	go func() { replied <- s.prepay(o) }()
	<-arrived
	s.diner.OK(o.Path("PUT /user/order/cancel/%d"))
	apitest.Eventually(t, "it is closed", func() bool { return s.read(o, "payments.0.state").Str == "closed" })
	close(closed)
	(<-replied).Refused(409, "order.wrong_state")
}

func TestOfTwoPaymentsOneCooksAndTheOtherIsRefunded(t *testing.T) {
	each(t, func(t *testing.T, s *shop) {
		o := s.diner.Order(s.dish)
		s.prepay(o).Data()
		first := s.read(o, "payments.0.number").Str
		s.wx.Edit(first, func(trade *wechattest.Trade) { trade.State = "CLOSED" })
		assert.NotEqual(t, first, s.pay(o), "a closed payment's number is not used again")
		s.wx.PayAnyway(first)
		s.wx.Deliver()
		s.refunded(o)
		assert.JSONEq(t, `[2,0,[true,false],[28],["placed","paid"]]`,
			s.read(o, "[status,refundedAmount,payments.#.surplus,refunds.#.amount,timeline.#.action]").Raw)
	})
}

func TestSwitchingToHandoverNeverChargesTwice(t *testing.T) {
	switched := func(s *shop) (apitest.Order, func() error) {
		o := s.diner.Order(s.dish)
		dialog := s.prepay(o).Data()
		s.diner.Pay(o, 3)
		return o, func() error {
			_, err := s.wx.Pay(dialog)
			return err
		}
	}
	t.Parallel()
	t.Run("the open prepay is closed", func(t *testing.T) {
		s := one(t)
		o, pay := switched(s)
		s.await(o, "payments.0.state", "closed")
		require.ErrorIs(t, pay(), wechattest.ErrNotPayable)
	})
	t.Run("paid before it closes, no cash is taken", func(t *testing.T) {
		s := one(t)
		s.wx.Inject(only(wechattest.Close, wechattest.Busy))
		o, pay := switched(s)
		require.NoError(t, pay())
		s.wx.Deliver()
		assert.JSONEq(t, `[["wechat"],[]]`, s.read(s.Owner.Advance(o, 5), "[payments.#.method,refunds]").Raw)
	})
	t.Run("paid after the cash, it goes back", func(t *testing.T) {
		s := one(t)
		s.wx.Inject(only(wechattest.Close, wechattest.Busy))
		o, pay := switched(s)
		s.Owner.Advance(o, 5)
		require.NoError(t, pay())
		s.refunded(o)
		assert.EqualValues(t, 28, s.Owner.OK("GET /admin/workspace/businessData").Get("turnover").Int())
	})
}

func TestOnlyAWeChatLoginCanEnterAPrepaidSale(t *testing.T) {
	each(t, func(_ *testing.T, s *shop) {
		byPhone := s.AsDiner(s.OK("POST /user/user/register", M{"phone": "10000000001", "password": "a long enough one"}))
		exposer := func(prepaid bool) string {
			return fmt.Sprintf("POST /user/seckill/%s/exposer", s.Owner.OK("POST /admin/seckill", M{
				"dishId": s.dish, "price": 1, "stock": 1, "beginTime": s.Time(0), "endTime": s.Time(time.Hour), "captcha": false, "prepaid": prepaid,
			}).Get("id"))
		}
		prepaid := exposer(true)
		byPhone.Do(prepaid).Refused(422, "payment.needs_wechat")
		s.diner.OK(prepaid)
		byPhone.OK(exposer(false))
	})
}
