package wechat_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/audit"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/wechattest"
)

const figures = "[payments,gross,refunds,fees,net,differences,failure]"

func (s *shop) today() string { return s.Time(0)[:len(time.DateOnly)] }

// bills runs the daily sweep and returns what the console then lists.
func (s *shop) bills() gjson.Result {
	require.NoError(s.T, s.App.Bills.CatchUp(s.T.Context()))
	return s.Owner.OK("GET /admin/bill/page").Get("records")
}

func TestBillsOfEitherLayoutGiveTheDaysTotals(t *testing.T) {
	each(t, func(t *testing.T, s *shop) {
		day := s.today()
		s.paid()
		o := s.portions(2)
		s.refundOne(o).Data()
		s.refunded(o)
		s.Owner.Advance(s.diner.Pay(s.diner.Order(s.dish), 3), 5)

		s.Clock.Advance(21 * time.Hour)
		assert.Empty(t, s.bills().Array(), "there is no bill before 10:00")
		s.Owner.Do("POST /admin/bill/check/"+day).Refused(422, "bill.no_such_day")
		s.Clock.Advance(time.Hour)
		const want = `[2,80,12,0.41,67.59,[],""]`
		assert.JSONEq(t, want, s.bills().Get("0."+figures).Raw)
		s.wx.Set(wechattest.Rules{OldBill: true})
		assert.JSONEq(t, want, s.Owner.OK("POST /admin/bill/check/"+day).Get(figures).Raw)

		s.Clock.Advance(48 * time.Hour)
		assert.JSONEq(t, `[0,0,80]`, s.bills().Get("#.gross").Raw, "days that were missed are caught up")
		asked := s.wx.Calls(wechattest.Bill)
		s.Clock.Advance(time.Hour)
		s.bills()
		assert.Equal(t, asked, s.wx.Calls(wechattest.Bill))
	})
}

func TestABillThatCannotBeHadSaysWhyAndIsFetchedLater(t *testing.T) {
	s := one(t)
	day := s.today()
	s.paid()
	s.wx.Set(wechattest.Rules{LateBill: true})
	s.Clock.Advance(23 * time.Hour)
	failure := func() string {
		s.Owner.Do("POST /admin/bill/check/"+day).Refused(503, "payment.provider_failed")
		return s.bills().Get("0.failure").Str
	}
	assert.Contains(t, failure(), "STATEMENT_CREATING")
	s.wx.Next(wechattest.Download, wechattest.MisSign)
	s.wx.Set(wechattest.Rules{})
	assert.Contains(t, failure(), "hash")

	s.Clock.Advance(31 * time.Minute)
	assert.JSONEq(t, `[1,28,0,0.17,27.83,[],""]`, s.bills().Get("0."+figures).Raw)
	s.wx.Next(wechattest.Bill, wechattest.Busy)
	assert.Empty(t, failure(), "a bill that was fetched is kept")
}

func TestEveryDifferenceIsShownAndTheAuditSeesIt(t *testing.T) {
	each(t, func(t *testing.T, s *shop) {
		day, numberOf := s.today(), func(o apitest.Order) string { return s.read(o, "payments.0.number").Str }
		changed, vanished, closed, unheard := s.paid(), s.paid(), s.paid(), s.diner.Order(s.dish)
		s.Owner.OK("PUT /admin/order/cancel", M{"id": closed.ID})
		s.awaitRefunds(1)
		s.settle("CLOSED")
		s.wx.Deliver()
		s.prepay(unheard).Data()
		s.diner.OK(unheard.Path("PUT /user/order/cancel/%d"))
		s.await(unheard, "payments.0.state", "closed")
		s.wx.PayAnyway(numberOf(unheard))
		s.wx.RefundByHand(numberOf(changed), "BYHAND1", 500)
		now := s.Clock.Now()
		edit := func(total int64, paid, strangerPaid time.Time) {
			s.wx.Edit(numberOf(changed), func(trade *wechattest.Trade) { trade.Total = total })
			s.wx.Edit(numberOf(vanished), func(trade *wechattest.Trade) { trade.Paid = paid })
			s.wx.Edit("STRANGER1", func(trade *wechattest.Trade) { trade.Total, trade.Paid = 900, strangerPaid })
		}
		edit(2700, time.Time{}, now)
		s.wx.Edit("OTHERAPP1", func(trade *wechattest.Trade) { trade.AppID, trade.Total, trade.Paid = "wxffffffffffffffff", 700, now })

		s.Clock.Advance(23 * time.Hour)
		var shown []string
		for _, d := range s.Owner.OK("POST /admin/bill/check/" + day).Get("differences").Array() {
			shown = append(shown, fmt.Sprint(d.Get("kind"), " ", d.Get("orderId"), " ", d.Get("billed"), " ", d.Get("booked")))
		}
		assert.ElementsMatch(t, shown, []string{
			changed.Path("wrong_amount %d 27 28"), vanished.Path("unbilled_payment %d 0 28"), closed.Path("failed_refund %d 28 0"),
			unheard.Path("recovered_payment %d 28 28"), "unknown_payment 0 9 0", "unknown_refund 0 5 0",
		})
		assert.JSONEq(t, `[6,[28]]`, s.read(unheard, "[status,refunds.#.amount]").Raw, "money first heard of from the bill goes back")

		breaches := func() (all []string) {
			findings, err := audit.Run(t.Context(), s.App.DB)
			require.NoError(t, err)
			for _, finding := range findings {
				all = append(all, finding.Breaches...)
			}
			return all
		}
		assert.ElementsMatch(t, []string{numberOf(changed), numberOf(vanished), "STRANGER1"}, breaches())

		s.Owner.Do("POST /admin/bill/settle/2020-01-01", M{"note": "已处理"}).Refused(409, "bill.nothing_to_settle")
		s.Owner.OK("POST /admin/bill/settle/"+day, M{"note": "已在商户平台处理"})
		assert.Equal(t, "已在商户平台处理", s.Owner.OK("POST /admin/bill/check/"+day).Get("settlement").Str)
		assert.Empty(t, breaches())
		edit(2600, time.Time{}, now)
		assert.Empty(t, s.Owner.OK("POST /admin/bill/check/"+day).Get("settlement").Str, "a new difference undoes the settlement")
		assert.Len(t, breaches(), 3)

		edit(2800, now, time.Time{})
		assert.Contains(t, s.Owner.OK("POST /admin/bill/check/"+day).Get("differences.#.kind").Raw, "recovered_payment", "it stays on record")
	})
}
