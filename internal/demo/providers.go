// Package demo is the sample shop: its menu, its history, and its pretend login and payment.
package demo

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"time"

	"kaifan/internal/payment"
)

// OwnerPassword is the sample shop's, and is public.
const OwnerPassword = "123456"

// Identifier makes every code a diner of its own.
type Identifier struct{}

// OpenID derives the openid from the code.
func (Identifier) OpenID(_ context.Context, code string) (string, error) {
	hash := sha256.Sum256([]byte(code))
	return "demo-" + hex.EncodeToString(hash[:12]), nil
}

// Provider pretends to move money, at once.
type Provider struct{}

// Method marks the payments as pretend.
func (Provider) Method() payment.Method { return payment.Demo }

// Prepay reports the payment as made. The dialog's fields are filled for clients that expect them.
func (Provider) Prepay(_ context.Context, p payment.Payment, _ payment.Purchase) (payment.Prepay, error) {
	return payment.Prepay{
		Dialog: payment.Dialog{
			TimeStamp: strconv.FormatInt(p.CreateTime.In(time.UTC).Unix(), 10), Nonce: p.Number,
			Package: "prepay_id=demo", SignType: "RSA", Signature: "demo",
		},
		Receipt: &payment.Receipt{Number: p.Number, Reference: "demo-" + p.Number, Amount: p.Amount},
	}, nil
}

// Close has nothing to close.
func (Provider) Close(context.Context, payment.Payment) (*payment.Receipt, error) { return nil, nil }

// Refund reports the refund as made.
func (Provider) Refund(context.Context, payment.Payment, payment.Refund) (payment.RefundProgress, error) {
	return payment.RefundProgress{State: payment.Done}, nil
}
