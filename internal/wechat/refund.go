package wechat

import (
	"context"
	"fmt"
	"time"

	"kaifan/internal/payment"
	"kaifan/internal/platform/money"
)

const (
	refundsPath  = "/v3/refund/domestic/refunds"
	maxReason    = 80
	noSuchRefund = "RESOURCE_NOT_EXISTS"
)

// refund is a refund as WeChat Pay describes it.
type refund struct {
	MerchantID string `json:"mchid"`
	Number     string `json:"out_refund_no"`
	Time       string `json:"create_time"`
	// A reply has State, and a callback NoticeState.
	State       string `json:"status"`
	NoticeState string `json:"refund_status"`
	Amount      struct {
		Refund int64 `json:"refund"`
	} `json:"amount"`
}

// RefundLimits are WeChat Pay's for one payment.
func (*Pay) RefundLimits() (spacing time.Duration, most int) { return time.Minute, 50 }

// Refund asks for a refund that has not been accepted, and after one that has. A refusal counts as
// failure only if WeChat holds nothing under the number, as an earlier request may have got through.
// A refund from a backup is asked for only once WeChat has said that it does not hold it.
func (p *Pay) Refund(ctx context.Context, paid payment.Payment, r payment.Refund) (payment.RefundProgress, error) {
	var told refund
	askAfter := func() error { return p.call(ctx, refundsPath+"/"+r.Number, nil, &told) }
	var err error
	if r.AcceptTime != 0 || r.Restored {
		err = askAfter()
	}
	if r.AcceptTime == 0 && (!r.Restored || refusalCode(err) == noSuchRefund) {
		request := object{
			"out_trade_no": paid.Number, "out_refund_no": r.Number, "notify_url": p.publicURL + RefundedPath,
			"amount": object{"refund": int64(r.Amount), "total": int64(paid.Amount), "currency": "CNY"},
		}
		if reason := clip(r.Reason, maxReason); reason != "" {
			request["reason"] = reason
		}
		if err = p.call(ctx, refundsPath, request, &told); refusalCode(err) != "" {
			refusal := err
			if err = askAfter(); refusalCode(err) == noSuchRefund {
				return payment.RefundProgress{State: payment.Failed, Failure: refusal.Error()}, nil
			}
		}
	}
	if err != nil {
		return payment.RefundProgress{}, err
	}
	if told.Number != r.Number || money.Fen(told.Amount.Refund) != r.Amount {
		return payment.RefundProgress{}, fmt.Errorf("asked about refund %s of %s and was told about %s of %d fen", r.Number, r.Amount, told.Number, told.Amount.Refund)
	}
	return p.progressOf(told.State, told.Time), nil
}

// progressOf takes a state that it does not know for one still in progress.
func (p *Pay) progressOf(state, accepted string) payment.RefundProgress {
	progress := payment.RefundProgress{State: payment.Pending, AcceptTime: p.instant(accepted)}
	switch state {
	case "SUCCESS":
		progress.State = payment.Done
	case "CLOSED":
		progress.State, progress.Void, progress.Failure = payment.Failed, true, "CLOSED: 微信支付关闭了这笔退款，款项未退出，请重试"
	case "ABNORMAL":
		progress.State, progress.Failure = payment.Failed, "ABNORMAL: 顾客的收款账户异常，请到微信支付商户平台处理这笔退款"
	}
	return progress
}
