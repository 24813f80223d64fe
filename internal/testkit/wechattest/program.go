package wechattest

import (
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const openIDMark = "oStandIn-"

func platformError(code int, message string) answer { return ok(M{"errcode": code, "errmsg": message}) }

// Code does what wx.login does for a user: it returns a code that works once.
func (w *WeChat) Code(user string) string {
	defer w.lock()()
	code := w.id("code")
	w.codes[code] = openIDMark + user
	return code
}

func (w *WeChat) login(in request) answer {
	given := in.URL.Query().Get
	openID, issued := w.codes[given("js_code")]
	switch {
	case given("appid") != AppID || given("grant_type") != "authorization_code":
		return w.violation(in, "appid or grant_type is wrong")
	case given("secret") != AppSecret:
		return platformError(40125, "invalid appsecret "+given("secret"))
	case !issued:
		return platformError(40029, "invalid code")
	case openID == "":
		return platformError(40163, "code been used")
	}
	w.codes[given("js_code")] = ""
	return ok(M{"openid": openID, "session_key": SessionKey})
}

func (w *WeChat) grantToken(in request) answer {
	field := gjson.ParseBytes(in.body).Get
	switch {
	case field("appid").Str != AppID || field("grant_type").Str != "client_credential" || field("force_refresh").Bool():
		return w.violation(in, "appid or grant_type is wrong, or it forces a refresh")
	case field("secret").Str != AppSecret:
		return platformError(40125, "invalid appsecret "+field("secret").Str)
	case w.token == "":
		w.token = w.id("access-token-")
	}
	return ok(M{"access_token": w.token, "expires_in": 7200})
}

// VoidToken does what another program's forced refresh does.
func (w *WeChat) VoidToken() {
	defer w.lock()()
	w.token = ""
}

func (w *WeChat) withToken(act func(request) answer) func(request) answer {
	return func(in request) answer {
		if w.token == "" || in.URL.Query().Get("access_token") != w.token {
			return platformError(40001, "invalid credential")
		}
		return act(in)
	}
}

func (w *WeChat) enrolment(in request) answer {
	if gjson.GetBytes(in.body, "appid").Str != AppID {
		return w.violation(in, "appid is wrong")
	}
	return ok(M{"errcode": 0, "errmsg": "ok", "is_trade_managed": w.rules.Enrolled})
}

func (w *WeChat) byReference(reference string) *Trade {
	for _, trade := range w.trades {
		if trade.Reference == reference && reference != "" {
			return trade
		}
	}
	return nil
}

func (w *WeChat) queryShipping(in request) answer {
	trade := w.byReference(gjson.GetBytes(in.body, "transaction_id").Str)
	if trade == nil {
		return w.violation(in, "it names no payment")
	}
	return ok(M{"errcode": 0, "errmsg": "ok", "order": M{"order_state": 1 + min(len(trade.Shipped), 1)}})
}

func (w *WeChat) ship(in request) answer {
	report := gjson.ParseBytes(in.body)
	field := report.Get
	trade, item := w.byReference(field("order_key.transaction_id").Str), field("shipping_list.0.item_desc").Str
	_, err := time.Parse(time.RFC3339, field("upload_time").Str)
	switch {
	case !w.rules.Enrolled:
		return w.violation(in, "the mini-program is not enrolled")
	case trade == nil || field("order_key.order_number_type").Int() != 2 || field("payer.openid").Str != trade.Payer:
		return w.violation(in, "it does not name a payment with its payer")
	case err != nil || field("delivery_mode").Int() != 1 || field("shipping_list.#").Int() != 1 || item == "" || utf8.RuneCountInString(item) > 120:
		return w.violation(in, "the time, the mode or the list is malformed")
	case len(trade.Shipped) > 1:
		return platformError(10060003, "the correction is used")
	}
	trade.Shipped = append(trade.Shipped, report)
	return platformError(0, "ok")
}
