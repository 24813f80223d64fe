package wechat

import (
	"context"
	"time"

	"kaifan/internal/payment"
)

const (
	awaitingShipping = 1
	localDelivery    = 2
	pickup           = 4
	inOneParcel      = 1
	byTransactionID  = 2
	maxItemText      = 120
)

// nothingToReport are the refusals of a payment that is shipped already, or refunded.
var nothingToReport = []int{10060002, 10060003, 10060004, 10060023}

// enrolled asks whether WeChat freezes this mini-program's money until shipping is reported.
func (p *Program) enrolled(ctx context.Context) (bool, error) {
	var answer struct {
		Managed bool `json:"is_trade_managed"`
	}
	err := p.callWithToken(ctx, "/wxa/sec/order/is_trade_managed", object{"appid": p.appID}, &answer)
	return answer.Managed, err
}

// ReportShipping tells WeChat that an order has left, if the mini-program is enrolled. It asks
// first, because a second report would use up the only correction.
func (p *Pay) ReportShipping(ctx context.Context, paid payment.Payment, shipment payment.Shipment) error {
	if enrolled, err := p.program.enrolled(ctx); !enrolled {
		return err
	}
	var known struct {
		Order struct {
			State int `json:"order_state"`
		} `json:"order"`
	}
	err := p.program.callWithToken(ctx, "/wxa/sec/order/get_order", object{"transaction_id": paid.Reference}, &known)
	if err != nil || known.Order.State > awaitingShipping {
		return err
	}
	logistics := pickup
	if shipment.Delivered {
		logistics = localDelivery
	}
	// A stopping node waits for the answer, or the next would report again while this one is on its way.
	err = p.program.callWithToken(context.WithoutCancel(ctx), "/wxa/sec/order/upload_shipping_info", object{
		"order_key":      object{"order_number_type": byTransactionID, "transaction_id": paid.Reference},
		"logistics_type": logistics,
		"delivery_mode":  inOneParcel,
		"shipping_list":  []object{{"item_desc": clip(shipment.Description, maxItemText)}},
		"upload_time":    p.clock.Now().In(beijing).Format(time.RFC3339),
		"payer":          object{"openid": shipment.OpenID},
	}, &struct{}{})
	if refusedWith(err, nothingToReport) {
		return nil
	}
	return err
}
