package wechat_test

import (
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/wechattest"
)

// portions returns a paid order of some portions of a 12-yuan dish, on its first line.
func (s *shop) portions(count int) apitest.Order {
	dish := s.Owner.AddDish("锅贴", 12)
	for range count {
		s.diner.OK("POST /user/shoppingCart/add", M{"dishId": dish})
	}
	return s.paid()
}

func (s *shop) refundOne(o apitest.Order) apitest.Reply {
	return s.Owner.Do("POST /admin/order/refund", M{"id": o.ID, "reason": "少送一份😅，非常抱歉，给您添麻烦了，下次一定仔细核对，欢迎再来", "items": []M{{"lineId": 1, "number": 1}}})
}

func (s *shop) retry(o apitest.Order) {
	s.Owner.OK("PUT /admin/refund/retry/" + s.read(o, "refunds.0.id").Raw)
}

func TestRefundsOfOneOrderAreAMinuteApartOnAnyNode(t *testing.T) {
	each(t, func(t *testing.T, s *shop) {
		s.AnotherNode()
		o := s.Owner.Advance(s.portions(3), 5)
		for range 3 {
			s.refundOne(o).Data()
		}
		s.refundOne(o).Refused(422, "request.invalid")
		assert.EqualValues(t, 28, s.Owner.OK("GET /admin/workspace/businessData").Get("turnover").Int())
		s.Owner.OK("POST /admin/order/refund", M{"id": o.ID, "reason": "🙏"})
		s.Owner.Do("POST /admin/order/refund", M{"id": o.ID, "reason": "再退"}).Refused(409, "refund.nothing_left")
		seen := func() string { return s.diner.OK(o.Path("GET /user/order/orderDetail/%d")).Get("refunds.#.state").Raw }
		assert.JSONEq(t, `["pending","pending","pending","pending"]`, seen())

		s.awaitRefunds(4)
		assert.Zero(t, s.wx.TooSoon())
		s.settle("SUCCESS")
		s.wx.Withhold()
		s.until("asking finds them done", func() bool { return seen() == `["done","done","done","done"]` })
		s.assertBooks()
	})
}

func TestARefundShortOfBalanceFailsAndIsPaidOnceAfterATopUp(t *testing.T) {
	each(t, func(t *testing.T, s *shop) {
		o := s.portions(1)
		s.wx.Set(wechattest.Rules{LowBalance: true})
		s.refundOne(o).Data()
		s.await(o, "refunds.0.state", "failed")
		owed := s.Owner.OK("GET /admin/refund/owed").Get("records.0")
		assert.Contains(t, owed.Get("failure").Str, "NOT_ENOUGH")
		assert.Equal(t, o.Number, owed.Get("orderNumber").Str)

		s.wx.Set(wechattest.Rules{})
		s.retry(o)
		s.refunded(o)
		_, returned := s.wx.Books()
		assert.Equal(t, map[string]int64{owed.Get("number").Str: 1200}, returned)
		assert.Zero(t, s.Owner.OK("GET /admin/refund/owed").Get("total").Int())
	})
}

func TestARefundOfUnknownOutcomeKeepsItsNumber(t *testing.T) {
	s := one(t)
	o := s.portions(2)
	s.wx.Next(wechattest.Refund, wechattest.Drop, wechattest.Throttle, wechattest.LoseReply, wechattest.MisSign, wechattest.Busy, wechattest.Unsigned)
	s.refundOne(o).Data()
	s.until("a request is answered", func() bool { return s.wx.Calls(wechattest.Refund) == 7 })
	assert.Equal(t, "pending", s.read(o, "refunds.0.state").Str)
	s.refunded(o)
}

func TestARefundSurvivesACrashBetweenAskingAndHearing(t *testing.T) {
	s := one(t)
	o := s.portions(2)
	asked, copied := make(chan struct{}), make(chan struct{})
	hold := sync.OnceFunc(func() {
		close(asked)
		<-copied
	})
	s.wx.Inject(func(op wechattest.Operation) wechattest.Fault {
		if op == wechattest.Refund {
			hold()
		}
		return wechattest.None
	})
	s.refundOne(o).Data()
	<-asked
	// The files as they are now are what a power cut would leave.
	afterCrash := sqlite(t)
	err := os.CopyFS(afterCrash.DataDir, os.DirFS(s.Config.DataDir))
	close(copied)
	require.NoError(t, err)
	apitest.Eventually(t, "WeChat has acted", func() bool { return len(s.wx.Refunds()) == 1 })

	s.Config.Storage = afterCrash
	s.restart()
	s.Clock.Advance(2 * time.Minute)
	s.until("it is sent again", func() bool { return s.wx.Calls(wechattest.Refund) == 2 })
	s.refunded(o)
}

func TestAClosedRefundIsRetriedUnderANewNumber(t *testing.T) {
	each(t, func(t *testing.T, s *shop) {
		o := s.portions(1)
		s.refundOne(o).Data()
		var old []wechattest.Notice
		for round := 1; round <= 2; round++ {
			s.awaitRefunds(round)
			s.settle("CLOSED")
			old = append(old, s.wx.Withhold()...)
			s.await(o, "refunds.0.state", "failed")
			failed, err := s.App.Payments.CountFailedRefunds(t.Context())
			require.NoError(t, err)
			assert.Equal(t, 1, failed)
			s.retry(o)
		}
		for _, notice := range old {
			assert.Equal(t, 200, s.wx.Send(notice, wechattest.None))
		}
		assert.Equal(t, "pending", s.read(o, "refunds.0.state").Str)
		s.awaitRefunds(3)
		s.settle("SUCCESS")
		s.await(o, "refunds.#.state", `["done"]`)
		s.assertBooks()
	})
}

func TestAnAbnormalRefundKeepsItsNumberAndLateNewsDoesNotUndoIt(t *testing.T) {
	s := one(t)
	o := s.portions(2)
	s.refundOne(o).Data()
	s.awaitRefunds(1)
	s.settle("ABNORMAL")
	abnormal := s.wx.Withhold()[0]
	assert.Equal(t, 200, s.wx.Send(abnormal, wechattest.None))
	assert.Contains(t, s.read(o, "refunds.0.failure").Str, "ABNORMAL")
	s.retry(o)
	s.await(o, "refunds.0.state", "failed")

	s.refunded(o)
	assert.Equal(t, 200, s.wx.Send(abnormal, wechattest.None))
	assert.JSONEq(t, `["done",""]`, s.read(o, "refunds.0.[state,failure]").Raw)
	abnormal.Content["amount"] = M{"refund": 1}
	assert.Equal(t, 422, s.wx.Send(abnormal, wechattest.None))
	abnormal.Content["mchid"] = "1900000110"
	assert.Equal(t, 400, s.wx.Send(abnormal, wechattest.None))
}

func TestTheFiftiethRefundMustBeAllThatIsLeft(t *testing.T) {
	s := one(t)
	o := s.portions(51)
	for range 49 {
		s.refundOne(o).Data()
	}
	s.refundOne(o).Refused(409, "refund.too_many")
	s.Owner.OK("PUT /admin/order/cancel", M{"id": o.ID})
	assert.JSONEq(t, `[50,52]`, s.read(o, "[refunds.#,refunds.49.amount]").Raw)
}

func TestAPaidOrderThatNobodyAcceptsIsRefunded(t *testing.T) {
	s := one(t)
	s.Owner.OK("PUT /admin/shop/settings", M{"acceptWithinMinutes": 10})
	o := s.paid()
	s.Clock.Advance(11 * time.Minute)
	require.NoError(t, s.App.Checkout.CancelUnaccepted(t.Context()))
	s.refunded(o)
	assert.JSONEq(t, `[6,2]`, s.read(o, "[status,payStatus]").Raw)
}
