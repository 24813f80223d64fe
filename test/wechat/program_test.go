package wechat_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/app"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/wechattest"
)

func TestACodeLogsInOnceAndNoSecretComesBack(t *testing.T) {
	s := one(t)
	code := s.wx.Code("alice")
	login := func(code string) apitest.Reply {
		reply := s.Do("POST /user/user/login", M{"code": code})
		assertNoSecrets(t, string(reply.Body))
		return reply
	}
	assert.Equal(t, s.diner.ID, login(code).Data().Get("id").Int())
	assert.NotEqual(t, s.diner.ID, login(s.wx.Code("bob")).Data().Get("id").Int())
	login(code).Refused(401, "diner.login_failed")
	login("x&js_code="+s.wx.Code("bob")).Refused(401, "diner.login_failed")
	for _, fault := range []wechattest.Fault{wechattest.Busy, wechattest.Drop} {
		s.wx.Inject(only(wechattest.Login, fault))
		login(s.wx.Code("alice")).Refused(503, "diner.login_unavailable")
	}
}

func TestAWrongSecretIsExplainedToTheOwnerWithoutBeingQuoted(t *testing.T) {
	const wrong = "ffffffffffffffffffffffffffffffff"
	s := one(t, func(config *app.Config) { config.WeChat.AppSecret = wrong })
	s.Do("POST /user/user/login", M{"code": s.wx.Code("alice")}).Refused(503, "diner.login_unavailable")
	setup := s.Owner.OK("GET /admin/payment/setup")
	assert.Contains(t, setup.Get("failure").Str, "40125")
	assert.Contains(t, s.log.String(), "40125")
	assert.NotContains(t, s.log.String()+setup.Raw, wrong)
}

func TestOnlyTheOwnerSeesWhatIsConfigured(t *testing.T) {
	s := one(t)
	s.Owner.Hire("manager").Do("GET /admin/payment/setup").Refused(403, "auth.forbidden")
	assert.Equal(t, M{
		"appId": wechattest.AppID, "merchantId": wechattest.MerchantID, "certSerial": wechattest.CertSerial, "publicKeyId": wechattest.PublicKeyID,
		"notifyUrl": wechattest.PublicURL + "/notify/paySuccess", "apiUrl": s.wx.URL, "shippingRequired": false, "failure": "",
		"shippingBacklog": M{"count": 0.0, "failure": ""},
	}, s.Owner.OK("GET /admin/payment/setup").Value())
}

func TestLoginAloneTakesNoPayments(t *testing.T) {
	s := one(t, func(config *app.Config) { config.WeChat.Merchant = nil })
	s.diner = s.Diner(s.wx.Code("alice"))
	s.prepay(s.diner.Order(s.dish)).Refused(422, "payment.online_off")
	s.Owner.Do("POST /admin/bill/check/"+s.today()).Refused(409, "bill.online_off")
	assert.Equal(t, 404, s.Do("POST /notify/paySuccess", "{}").Status)
}

func TestShippingIsReportedOnceAndOnlyWhenEnrolled(t *testing.T) {
	s := one(t)
	reports := func(o apitest.Order) (logistics []int64) {
		s.until("no report is waiting", func() bool { return s.count("jobs WHERE kind = 'payment.ship'") == 0 })
		for _, report := range s.wx.Trade(s.read(o, "payments.0.number").Str).Shipped {
			logistics = append(logistics, report.Get("logistics_type").Int())
		}
		return logistics
	}
	assert.Empty(t, reports(s.Owner.Advance(s.paid(), 4)))

	s.wx.Set(wechattest.Rules{Enrolled: true})
	s.wx.VoidToken()
	delivery := s.Owner.Advance(s.paid(M{"mode": "delivery", "addressBookId": s.diner.AddAddress()}), 3)
	assert.Empty(t, reports(delivery))
	s.wx.Inject(only(wechattest.Ship, wechattest.Busy))
	s.Owner.OK(delivery.Path("PUT /admin/order/delivery/%d"))
	s.until("the owner sees the backlog", func() bool { return s.Owner.OK("GET /admin/payment/setup").Get("shippingBacklog.count").Int() == 1 })
	s.wx.Next(wechattest.Ship, wechattest.LoseReply)
	assert.Equal(t, []int64{2}, reports(delivery))

	s.wx.Inject(only(wechattest.Close, wechattest.Busy))
	paidLate := s.diner.Order(s.dish)
	s.prepay(paidLate).Data()
	s.Owner.Advance(s.diner.Pay(paidLate, 3), 4)
	s.wx.PayAnyway(s.read(paidLate, "payments.0.number").Str)
	s.wx.Deliver()
	assert.Equal(t, []int64{4}, reports(paidLate))
}

func TestAShippingReportThatKeepsFailingIsGivenUpAfterAWeek(t *testing.T) {
	s := one(t)
	s.wx.Set(wechattest.Rules{Enrolled: true})
	s.wx.Inject(only(wechattest.Ship, wechattest.Busy))
	s.Owner.Advance(s.paid(), 4)
	waiting := func() bool { return s.count("jobs WHERE kind = 'payment.ship'") == 1 }

	s.Clock.Advance(6 * 24 * time.Hour)
	tried := s.wx.Calls(wechattest.Ship)
	s.until("it is tried twice more", func() bool { return s.wx.Calls(wechattest.Ship) > tried+1 })
	assert.True(t, waiting())

	s.Clock.Advance(2 * 24 * time.Hour)
	s.until("it is given up", func() bool { return !waiting() })
}
