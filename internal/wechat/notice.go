package wechat

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"kaifan/internal/payment"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
)

// Where WeChat Pay is told to send its callbacks, below the public URL.
const (
	PaidPath     = "/notify/paySuccess"
	RefundedPath = "/notify/refundSuccess"
)

// Refusals of a callback.
var (
	ErrUnverified = errs.New(errs.Unauthenticated, "notify.unverified", "签名验证失败", "The callback is not signed by WeChat Pay.")
	ErrUnusable   = errs.New(errs.Malformed, "notify.unusable", "通知内容有误", "The callback cannot be read, or is not for this shop.")
)

// Notice is what a callback says. Both fields are nil if it is about something else.
type Notice struct {
	Receipt *payment.Receipt
	Refund  *payment.RefundNotice
}

// ReadNotice checks a callback's time and signature, decrypts it, and checks that it is for this
// app and merchant. The amount is for the books to check.
func (p *Pay) ReadNotice(ctx context.Context, header http.Header, body []byte) (Notice, error) {
	if err := p.verify(ctx, header, body); err != nil {
		return Notice{}, ErrUnverified.Wrap(err)
	}
	notice, err := p.unseal(body)
	if err != nil {
		return Notice{}, ErrUnusable.Wrap(err)
	}
	return notice, nil
}

func (p *Pay) unseal(body []byte) (Notice, error) {
	var envelope struct {
		Event    string `json:"event_type"`
		Resource sealed `json:"resource"`
	}
	if err := json.Unmarshal(body, &envelope); err != nil {
		return Notice{}, err
	}
	plain, err := p.open(envelope.Resource)
	if err != nil {
		return Notice{}, err
	}
	switch subject, _, _ := strings.Cut(envelope.Event, "."); subject {
	case "TRANSACTION":
		var t transaction
		if err := json.Unmarshal(plain, &t); err != nil {
			return Notice{}, err
		}
		receipt, err := p.receiptOf(t)
		return Notice{Receipt: receipt}, err
	case "REFUND":
		var r refund
		if err := json.Unmarshal(plain, &r); err != nil {
			return Notice{}, err
		}
		if r.MerchantID != p.merchant.ID {
			return Notice{}, fmt.Errorf("refund %s is for merchant %s", r.Number, r.MerchantID)
		}
		return Notice{Refund: &payment.RefundNotice{RefundProgress: p.progressOf(r.NoticeState, r.Time), Number: r.Number, Amount: money.Fen(r.Amount.Refund)}}, nil
	}
	return Notice{}, nil
}
