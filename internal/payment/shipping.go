package payment

import (
	"context"

	"kaifan/internal/platform/db"
)

// QueueShipping has a provider that wants to know told that an order paid through it has left.
func (s *Service) QueueShipping(ctx context.Context, tx *db.Tx, orderID int64) error {
	if _, wanted := s.provider.(Shipper); !wanted {
		return nil
	}
	paid, err := payments.All(ctx, tx, "order_id = ? AND state = ? AND NOT surplus AND method = ?", orderID, Done, s.provider.Method())
	if err != nil || len(paid) == 0 {
		return err
	}
	return s.jobs.Add(ctx, tx, ShipJob, orderID, 0)
}

// Backlog describes the shipping reports that the provider has not taken yet. They are being retried.
type Backlog struct {
	Count   int    `json:"count"`
	Failure string `json:"failure" doc:"Why one of them failed"`
}

// ShippingBacklog counts the reports whose last attempt failed.
func (s *Service) ShippingBacklog(ctx context.Context) (Backlog, error) {
	all, err := s.jobs.Backlogs(ctx)
	return Backlog{all[ShipJob].Failing, all[ShipJob].Failure}, err
}
