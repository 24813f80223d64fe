package wechat

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/money"
)

const (
	byNumber       = "/v3/pay/transactions/out-trade-no/"
	maxDescription = 127
)

// Pay calls WeChat Pay for one merchant. Every call may be repeated.
type Pay struct {
	host
	clock        clock.Clock
	log          *slog.Logger
	program      *Program
	merchant     Merchant
	publicURL    string
	certificates certificates
}

var _ interface {
	payment.Provider
	payment.Watcher
	payment.Rationer
	payment.Shipper
	payment.Biller
} = (*Pay)(nil)

// transaction is a payment as WeChat Pay describes it, in a reply or a callback.
type transaction struct {
	AppID      string `json:"appid"`
	MerchantID string `json:"mchid"`
	Number     string `json:"out_trade_no"`
	Reference  string `json:"transaction_id"`
	State      string `json:"trade_state"`
	Time       string `json:"success_time"`
	Amount     struct {
		// Total includes what coupons paid.
		Total int64 `json:"total"`
	} `json:"amount"`
}

// The states of a transaction that matter here. The first is ours, for one that WeChat has never heard of.
const (
	unknownTrade = "UNKNOWN"
	closedTrade  = "CLOSED"
)

// Method marks the payments as WeChat's.
func (*Pay) Method() payment.Method { return payment.WeChat }

// Prepay opens a payment and signs the arguments of wx.requestPayment. What it sends depends only
// on the order, because a repeat must be identical.
func (p *Pay) Prepay(ctx context.Context, intent payment.Payment, purchase payment.Purchase) (payment.Prepay, error) {
	if purchase.OpenID == "" {
		return payment.Prepay{}, payment.ErrNoPayer
	}
	var opened struct {
		ID string `json:"prepay_id"`
	}
	err := p.call(ctx, "/v3/pay/transactions/jsapi", object{
		"appid": p.program.appID, "mchid": p.merchant.ID, "out_trade_no": intent.Number,
		"description": clip(purchase.Description, maxDescription),
		"time_expire": purchase.Deadline.In(beijing).Format(time.RFC3339),
		"notify_url":  p.publicURL + PaidPath,
		"amount":      object{"total": int64(intent.Amount), "currency": "CNY"},
		"payer":       object{"openid": purchase.OpenID},
	}, &opened)
	if refusalCode(err) != "" {
		// The codes for paid, closed and changed are spelled in several ways, so the state decides.
		switch state, receipt, unanswered := p.query(ctx, intent); {
		case receipt != nil:
			return payment.Prepay{Receipt: receipt}, nil
		case unanswered == nil && state != unknownTrade:
			err = errors.Join(payment.ErrSpent, err)
		}
	}
	if err != nil {
		return payment.Prepay{}, payment.ErrProviderFailure.Wrap(err)
	}
	dialog := payment.Dialog{TimeStamp: p.timestamp(), Nonce: rand.Text(), Package: "prepay_id=" + opened.ID, SignType: "RSA"}
	dialog.Signature, err = p.sign(p.program.appID, dialog.TimeStamp, dialog.Nonce, dialog.Package)
	return payment.Prepay{Dialog: dialog}, err
}

// Ask returns the payment's receipt, or nil if it has not been paid.
func (p *Pay) Ask(ctx context.Context, intent payment.Payment) (*payment.Receipt, error) {
	_, receipt, err := p.query(ctx, intent)
	return receipt, err
}

// Close closes a payment. After any failure it asks, and succeeds only if nobody can pay any more.
func (p *Pay) Close(ctx context.Context, intent payment.Payment) (*payment.Receipt, error) {
	failure := p.call(ctx, byNumber+intent.Number+"/close", object{"mchid": p.merchant.ID}, nil)
	if failure == nil {
		return nil, nil
	}
	state, receipt, err := p.query(ctx, intent)
	if receipt != nil || state == closedTrade || state == unknownTrade {
		return receipt, nil
	}
	return nil, errors.Join(failure, err)
}

func (p *Pay) query(ctx context.Context, intent payment.Payment) (state string, receipt *payment.Receipt, err error) {
	var t transaction
	switch err := p.call(ctx, byNumber+intent.Number+"?mchid="+p.merchant.ID, nil, &t); {
	case refusalCode(err) == "ORDER_NOT_EXIST":
		return unknownTrade, nil, nil
	case err != nil:
		return "", nil, err
	case t.Number != intent.Number:
		return "", nil, fmt.Errorf("asked about payment %s and was told about %s", intent.Number, t.Number)
	}
	receipt, err = p.receiptOf(t)
	return t.State, receipt, err
}

// receiptOf returns nil for a transaction that was never paid. One in the state REFUND was.
func (p *Pay) receiptOf(t transaction) (*payment.Receipt, error) {
	if t.State != "SUCCESS" && t.State != "REFUND" {
		return nil, nil
	}
	if t.AppID != p.program.appID || t.MerchantID != p.merchant.ID {
		return nil, fmt.Errorf("payment %s is for app %s of merchant %s", t.Number, t.AppID, t.MerchantID)
	}
	return &payment.Receipt{Number: t.Number, Reference: t.Reference, Amount: money.Fen(t.Amount.Total), Time: p.instant(t.Time)}, nil
}

// instant reads one of WeChat's times. Money is not refused for want of one: it is then now.
func (p *Pay) instant(written string) clock.Instant {
	if at, err := clock.ParseInstant(written, beijing); err == nil {
		return at
	}
	return clock.Now(p.clock)
}
