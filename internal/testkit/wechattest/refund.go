package wechattest

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

// Repayment is a refund that WeChat Pay has accepted.
type Repayment struct {
	Number, State string
	Amount        int64
	Accepted      time.Time

	trade         *Trade
	id, notifyURL string
}

var refundNumber = regexp.MustCompile(`^[0-9A-Za-z_|*@-]{1,64}$`)

func (w *WeChat) refund(in request) answer {
	field := gjson.ParseBytes(in.body).Get
	trade := w.trades[field("out_trade_no").Str]
	asked := &Repayment{
		Number: field("out_refund_no").Str, State: "PROCESSING", Amount: field("amount.refund").Int(), Accepted: w.now(),
		trade: trade, id: w.id("5030000001"), notifyURL: field("notify_url").Str,
	}
	switch {
	case trade == nil || trade.Paid.IsZero() || field("amount.total").Int() != trade.Total || field("amount.currency").Str != "CNY":
		return w.violation(in, "it does not name a paid order with its total")
	case !refundNumber.MatchString(asked.Number) || !wholeNumber.MatchString(field("amount.refund").Raw) || !notifyURL.MatchString(asked.notifyURL):
		return w.violation(in, "the number, the amount or notify_url is malformed")
	case field("reason").Exists() && field("reason").Str == "" || len(field("reason").Str) > 80:
		return w.violation(in, "the reason is empty or too long")
	}
	if earlier, known := w.refunds[asked.Number]; known {
		if earlier.trade != trade || earlier.Amount != asked.Amount {
			return w.violation(in, "it repeats a number with other parameters")
		}
		return ok(earlier.described("status"))
	}
	count, sum := 1, asked.Amount
	for _, r := range w.refunds {
		if r.trade == trade && r.State != "CLOSED" {
			count, sum = count+1, sum+r.Amount
		}
	}
	switch {
	case count > 50 || sum > trade.Total:
		return w.violation(in, "it would make %d refunds of %d fen, from %d", count, sum, trade.Total)
	case w.now().Sub(trade.lastRefund) < time.Minute:
		w.tooSoon++
		return refusal(http.StatusTooManyRequests, "FREQUENCY_LIMITED", "同一订单的退款需间隔 1 分钟")
	case w.rules.LowBalance:
		return refusal(http.StatusForbidden, "NOT_ENOUGH", "基本账户余额不足，请充值后重新发起")
	}
	w.refunds[asked.Number], trade.State, trade.lastRefund = asked, "REFUND", w.now()
	return ok(asked.described("status"))
}

func (w *WeChat) queryRefund(in request) answer {
	if r, known := w.refunds[in.PathValue("number")]; known {
		return ok(r.described("status"))
	}
	return refusal(http.StatusNotFound, "RESOURCE_NOT_EXISTS", "退款单不存在")
}

// described gives the state as status in a reply, and as refund_status in a callback.
func (r *Repayment) described(stateField string) M {
	described := M{
		"refund_id": r.id, "out_refund_no": r.Number, "out_trade_no": r.trade.Number, "transaction_id": r.trade.Reference,
		stateField: r.State, "amount": M{"total": r.trade.Total, "refund": r.Amount, "payer_refund": r.Amount - 1},
	}
	if stateField == "status" {
		described["create_time"] = stamp(r.Accepted)
	} else {
		described["mchid"] = MerchantID
	}
	return described
}

// Settle moves each refund that is in progress or abnormal to the state that outcome returns:
// SUCCESS, CLOSED or ABNORMAL. The callbacks wait for Deliver.
func (w *WeChat) Settle(outcome func() string) {
	defer w.lock()()
	for _, number := range slices.Sorted(maps.Keys(w.refunds)) {
		if r := w.refunds[number]; r.State == "PROCESSING" || r.State == "ABNORMAL" {
			r.State = outcome()
			w.notices = append(w.notices, Notice{URL: r.notifyURL, Event: "REFUND." + r.State, Content: r.described("refund_status")})
		}
	}
}

// Refunds returns copies of the accepted refunds, oldest first.
func (w *WeChat) Refunds() (all []Repayment) {
	defer w.lock()()
	for _, r := range w.refunds {
		all = append(all, *r)
	}
	slices.SortFunc(all, func(a, b Repayment) int { return a.Accepted.Compare(b.Accepted) })
	return all
}

// RefundByHand pays a refund out as the merchant console would, without telling the shop.
func (w *WeChat) RefundByHand(tradeNumber, number string, amount int64) {
	defer w.lock()()
	w.refunds[number] = &Repayment{Number: number, State: "SUCCESS", Amount: amount, Accepted: w.now(), trade: w.trades[tradeNumber], id: w.id("5030000001")}
}

// TooSoon counts the refunds that were refused for following another of their order within a minute.
func (w *WeChat) TooSoon() int {
	defer w.lock()()
	return w.tooSoon
}
