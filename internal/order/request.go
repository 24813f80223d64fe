package order

import (
	"context"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

// Request ties an idempotency key to the order that it made.
type Request struct {
	// Key starts with who sent it, so that callers cannot meet each other's keys.
	Key string `db:"request_key"`
	// Fingerprint tells a repeat from another request under the same key.
	Fingerprint string        `db:"fingerprint"`
	OrderID     int64         `db:"order_id"`
	CreateTime  clock.Instant `db:"create_time"`
}

var requests = db.NewTable[Request]("order_requests", nil)

// Requests returns those of the keys that have made an order.
func (s *Service) Requests(ctx context.Context, q db.Querier, keys []string) ([]Request, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return requests.All(ctx, q, "request_key IN (?)", keys)
}

// RecordRequests stores keys in the transaction of their orders.
func (s *Service) RecordRequests(ctx context.Context, tx *db.Tx, made []Request) error {
	return requests.InsertAll(ctx, tx, made)
}

// PruneRequests forgets keys that were used before the given time.
func (s *Service) PruneRequests(ctx context.Context, before clock.Instant) error {
	return requests.Prune(ctx, s.db, "request_key", "create_time < ?", before)
}
