package wechattest

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Trade is a payment as WeChat Pay holds it. Amounts are fen.
type Trade struct {
	Number, Reference, State string
	AppID, Payer             string
	Description              string
	Total                    int64
	Paid                     time.Time
	// Shipped holds each shipping report that was taken.
	Shipped []gjson.Result

	parameters, notifyURL string
	expires, lastRefund   time.Time
}

var (
	tradeNumber = regexp.MustCompile(`^[0-9A-Za-z_*-]{6,32}$`)
	wholeNumber = regexp.MustCompile(`^[1-9]\d*$`)
	notifyURL   = regexp.MustCompile(`^` + regexp.QuoteMeta(PublicURL) + `/[\w/]{1,200}$`)
	noSuchTrade = refusal(http.StatusNotFound, "ORDER_NOT_EXIST", "订单不存在")
	alreadyPaid = refusal(http.StatusBadRequest, "ORDERPAID", "该订单已支付")
)

func (w *WeChat) prepay(in request) answer {
	field := gjson.ParseBytes(in.body).Get
	expires, err := time.Parse(time.RFC3339, field("time_expire").Str)
	asked := &Trade{
		Number: field("out_trade_no").Str, State: "NOTPAY", AppID: field("appid").Str, Payer: field("payer.openid").Str,
		Description: field("description").Str, Total: field("amount.total").Int(),
		parameters: field(`@pretty:{"sortKeys":true}`).Raw, notifyURL: field("notify_url").Str, expires: expires,
	}
	switch {
	case asked.AppID != AppID || field("mchid").Str != MerchantID || !strings.HasPrefix(asked.Payer, openIDMark):
		return w.violation(in, "the app, the merchant or the payer is wrong")
	case !tradeNumber.MatchString(asked.Number) || !wholeNumber.MatchString(field("amount.total").Raw):
		return w.violation(in, "the number or the amount is malformed")
	case asked.Description == "" || len(asked.Description) > 127 || !notifyURL.MatchString(asked.notifyURL):
		return w.violation(in, "the description or notify_url is malformed")
	case err != nil || strings.Contains(field("time_expire").Str, "."):
		return w.violation(in, "time_expire is not in whole seconds with an offset")
	}
	trade, known := w.trades[asked.Number]
	switch {
	case !known:
		if soonest := w.now().Add(time.Minute); expires.Before(soonest) {
			asked.expires = soonest
		}
		trade, w.trades[asked.Number] = asked, asked
	case !trade.Paid.IsZero():
		return alreadyPaid
	case trade.State == "CLOSED":
		return refusal(http.StatusBadRequest, "ORDER_CLOSED", "订单已关闭")
	case trade.parameters != asked.parameters:
		return w.violation(in, "it repeats a number with other parameters")
	}
	id := w.id("wx")
	w.prepays[id] = trade
	return ok(M{"prepay_id": id})
}

func (w *WeChat) query(in request) answer {
	if in.URL.Query().Get("mchid") != MerchantID {
		return w.violation(in, "mchid is wrong")
	}
	if trade, known := w.trades[in.PathValue("number")]; known {
		return ok(trade.described())
	}
	return noSuchTrade
}

// described has a coupon pay one fen, so that payer_total is never the total.
func (t *Trade) described() M {
	described := M{"appid": t.AppID, "mchid": MerchantID, "out_trade_no": t.Number, "trade_state": t.State}
	if !t.Paid.IsZero() {
		described["transaction_id"], described["success_time"], described["payer"] = t.Reference, stamp(t.Paid), M{"openid": t.Payer}
		described["amount"] = M{"total": t.Total, "payer_total": t.Total - 1, "currency": "CNY"}
	}
	return described
}

func (w *WeChat) close(in request) answer {
	trade, known := w.trades[in.PathValue("number")]
	switch {
	case gjson.GetBytes(in.body, "mchid").Str != MerchantID:
		return w.violation(in, "mchid is wrong")
	case !known:
		return noSuchTrade
	case !trade.Paid.IsZero():
		return alreadyPaid
	}
	trade.State = "CLOSED"
	return answer{status: http.StatusNoContent}
}

// ErrNotPayable is what a diner meets whose payment is closed, expired or already made.
var ErrNotPayable = errors.New("the payment is no longer open")

// Pay does what wx.requestPayment and the diner do with the data of PUT /user/order/payment, and
// returns the payment's number. The callback waits for Deliver.
func (w *WeChat) Pay(dialog gjson.Result) (number string, err error) {
	field := func(name string) string { return dialog.Get(name).Str }
	message := fmt.Sprintf("%s\n%s\n%s\n%s\n", AppID, field("timeStamp"), field("nonceStr"), field("packageStr"))
	if field("signType") != "RSA" || len(field("timeStamp")) != 10 || len(field("nonceStr")) > 32 || !signedByMerchant(message, field("paySign")) {
		return "", fmt.Errorf("the dialog is malformed or badly signed: %s", dialog.Raw)
	}
	defer w.lock()()
	trade, known := w.prepays[strings.TrimPrefix(field("packageStr"), "prepay_id=")]
	switch {
	case !known:
		return "", fmt.Errorf("there is no %s", field("packageStr"))
	case trade.State != "NOTPAY" || w.now().After(trade.expires):
		return trade.Number, ErrNotPayable
	}
	w.take(trade)
	return trade.Number, nil
}

// PayAnyway takes the money for a payment even if it was closed, as if it had been in flight.
func (w *WeChat) PayAnyway(number string) {
	defer w.lock()()
	if trade := w.trades[number]; trade.Paid.IsZero() {
		w.take(trade)
	}
}

func (w *WeChat) take(trade *Trade) {
	trade.State, trade.Reference, trade.Paid = "SUCCESS", w.id("4200000001"), w.now()
	w.notices = append(w.notices, Notice{URL: trade.notifyURL, Event: "TRANSACTION.SUCCESS", Content: trade.described()})
}

// Trade returns a copy of a payment. One that does not exist has no state.
func (w *WeChat) Trade(number string) Trade {
	defer w.lock()()
	if trade, known := w.trades[number]; known {
		return *trade
	}
	return Trade{}
}

// Edit changes a payment behind the shop's back, making it if need be.
func (w *WeChat) Edit(number string, change func(*Trade)) {
	defer w.lock()()
	if w.trades[number] == nil {
		w.trades[number] = &Trade{Number: number, AppID: AppID}
	}
	change(w.trades[number])
}

// Books returns the fen taken by each payment, and paid out by each refund, by number.
func (w *WeChat) Books() (taken, returned map[string]int64) {
	defer w.lock()()
	taken, returned = map[string]int64{}, map[string]int64{}
	for number, trade := range w.trades {
		if !trade.Paid.IsZero() {
			taken[number] = trade.Total
		}
	}
	for number, r := range w.refunds {
		if r.State == "SUCCESS" {
			returned[number] = r.Amount
		}
	}
	return taken, returned
}
