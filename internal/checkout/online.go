package checkout

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/page"
)

// payOnline opens the order's payment at the provider, under a new number if the old one is spent.
func (s *Service) payOnline(ctx context.Context, o *order.Order) (Paying, error) {
	if s.parts.Payments.Provider() == nil {
		return Paying{}, ErrNoOnline
	}
	purchase, err := s.purchaseOf(ctx, o)
	if err != nil {
		return Paying{}, err
	}
	paying, err := s.prepay(ctx, o.ID, purchase)
	if errors.Is(err, payment.ErrSpent) {
		return s.prepay(ctx, o.ID, purchase)
	}
	return paying, err
}

func (s *Service) purchaseOf(ctx context.Context, o *order.Order) (payment.Purchase, error) {
	purchase := payment.Purchase{Description: o.Summary, Deadline: o.PayDeadline}
	payer, err := s.parts.Diners.Get(ctx, o.DinerID)
	if payer.OpenID != nil {
		purchase.OpenID = *payer.OpenID
	}
	return purchase, err
}

// prepay commits an intent, calls the provider, and commits what it says.
func (s *Service) prepay(ctx context.Context, orderID int64, purchase payment.Purchase) (Paying, error) {
	var intent payment.Payment
	err := s.withPayable(ctx, orderID, func(ctx context.Context, tx *db.Tx, o *order.Order) (err error) {
		intent, err = s.parts.Payments.Intend(ctx, tx, o.ID, o.Amount)
		return err
	})
	if err != nil {
		return Paying{}, err
	}
	prepay, err := s.parts.Payments.Provider().Prepay(ctx, intent, purchase)
	switch {
	case errors.Is(err, payment.ErrSpent):
		return Paying{}, payment.ErrProviderFailure.Wrap(errors.Join(err, s.closePayment(ctx, intent.ID)))
	case err != nil:
		return Paying{}, err
	case prepay.Receipt != nil:
		// The money is taken, so it is recorded even if the diner has hung up.
		return Paying{Dialog: prepay.Dialog, Paid: true}, s.Receive(context.WithoutCancel(ctx), *prepay.Receipt)
	}
	// A close that overtook the prepay found nothing to close, so the dialog is only for an order that still waits.
	return Paying{Dialog: prepay.Dialog}, s.withPayable(ctx, orderID, func(context.Context, *db.Tx, *order.Order) error { return nil })
}

func (s *Service) closePayment(ctx context.Context, id int64) error {
	receipt, err := s.parts.Payments.Close(ctx, id)
	if receipt == nil {
		return err
	}
	return s.Receive(ctx, *receipt)
}

func (s *Service) watchPayment(ctx context.Context, watcher payment.Watcher, id int64) error {
	receipt, err := s.parts.Payments.Watch(ctx, watcher, id)
	if receipt == nil {
		return err
	}
	return s.Receive(ctx, *receipt)
}

// queueShipping is called when an order leaves and when it is paid online. The later of the two counts.
func (s *Service) queueShipping(ctx context.Context, tx *db.Tx, o *order.Order) error {
	if o.DispatchTime == 0 {
		return nil
	}
	return s.parts.Payments.QueueShipping(ctx, tx, o.ID)
}

// reportWithin is how long a failing report is retried. Without an end, a lasting fault would use up the day's calls to WeChat.
const reportWithin = 7 * 24 * time.Hour

func (s *Service) reportShipping(ctx context.Context, shipper payment.Shipper, orderID int64) error {
	o, err := s.parts.Orders.Get(ctx, orderID)
	if err != nil || o.PayStatus == order.Refunded {
		return err
	}
	p, err := s.parts.Payments.Settling(ctx, s.parts.DB, orderID)
	if err != nil {
		return err
	}
	purchase, err := s.purchaseOf(ctx, o)
	if err != nil {
		return err
	}
	err = shipper.ReportShipping(ctx, p, payment.Shipment{Purchase: purchase, Delivered: o.Mode == order.Delivery})
	if err != nil && ctx.Err() == nil && s.parts.DB.Now().Sub(max(o.DispatchTime, p.PaidTime)) > reportWithin {
		slog.ErrorContext(ctx, "gave up a shipping report; enter it in the mini-program's console", "order", o.Number, "error", err)
		return nil
	}
	return err
}

// OwedRefund is a refund that has not reached the diner.
type OwedRefund struct {
	payment.Refund
	OrderNumber string `json:"orderNumber"`
}

// OwedRefunds lists the failed refunds, and then the pending ones.
func (s *Service) OwedRefunds(ctx context.Context, request page.Request) (page.Of[OwedRefund], error) {
	found, err := s.parts.Payments.Unfinished(ctx, request)
	if err != nil {
		return page.Of[OwedRefund]{}, err
	}
	var ids []int64
	for _, r := range found.Records {
		ids = append(ids, r.OrderID)
	}
	orders, err := s.parts.Orders.ByID(ctx, s.parts.DB, ids)
	if err != nil {
		return page.Of[OwedRefund]{}, err
	}
	owed := page.Of[OwedRefund]{Total: found.Total}
	for _, r := range found.Records {
		owed.Records = append(owed.Records, OwedRefund{r, orders[r.OrderID].Number})
	}
	return owed, nil
}
