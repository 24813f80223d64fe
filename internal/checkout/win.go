package checkout

import (
	"context"

	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/db"
	"kaifan/internal/seckill"
)

func winPlacement(entry *seckill.Entry) placement {
	p := placement{by: actor.Actor{Kind: actor.Diner, ID: entry.DinerID}, entry: entry}
	p.request = Request{Mode: order.Pickup, AddressID: entry.AddressID, TablewareStatus: 1}
	if entry.AddressID != 0 {
		p.request.Mode = order.Delivery
	}
	return p
}

// CheckPayer refuses a diner whom the shop's provider cannot charge: WeChat Pay needs a WeChat login.
func (s *Service) CheckPayer(ctx context.Context, dinerID int64) error {
	if provider := s.parts.Payments.Provider(); provider == nil || provider.Method() != payment.WeChat {
		return nil
	}
	payer, err := s.parts.Diners.Get(ctx, dinerID)
	if err == nil && payer.OpenID == nil {
		return payment.ErrNoPayer
	}
	return err
}

// PlaceWin writes one flash-sale entry, in the company of whatever else is being placed.
func (s *Service) PlaceWin(ctx context.Context, entry seckill.Entry) error {
	_, err := s.place(ctx, winPlacement(&entry))
	return err
}

// PlaceWins writes many flash-sale entries in one transaction and returns why each was refused.
func (s *Service) PlaceWins(ctx context.Context, entries []seckill.Entry) []error {
	wanted := make([]placement, len(entries))
	for i := range entries {
		wanted[i] = winPlacement(&entries[i])
	}
	refusals := make([]error, len(entries))
	for i, result := range s.writer.Write(ctx, wanted) {
		refusals[i] = result.Err
	}
	return refusals
}

// priceWin drafts one item with its default options at the sale's price.
func (b *batch) priceWin(p *placement) (draft, error) {
	sale, err := b.sales.Offer(*p.entry)
	if err != nil {
		return draft{}, err
	}
	pick, err := b.catalog.Pick(sale.Ref, nil, "")
	if err != nil {
		return draft{}, err
	}
	pick.UnitPrice = sale.Price
	d, err := b.draft(p.by, order.FlashSale, p.request, []item{{pick, 1}})
	d.SaleID, d.PrepaidOnly = sale.ID, sale.Prepaid
	d.needs = nil // The sale has set its portions aside.
	return d, err
}

func (b *batch) admitWin(p *placement, d draft, refusal error) (placed, error) {
	var orderID *int64
	if refusal == nil {
		orderID = &d.ID
	}
	if err := b.sales.Decide(*p.entry, refusal, orderID); err != nil {
		return placed{}, err
	}
	b.orders = append(b.orders, d.Order)
	return placed{order: d.Order}, nil
}

// releaseWin puts a cancelled win's unit back on sale.
func (s *Service) releaseWin(ctx context.Context, tx *db.Tx, o *order.Order) error {
	if o.SaleID == 0 {
		return nil
	}
	return s.parts.Sales.Release(ctx, tx, o.SaleID, o.DinerID)
}
