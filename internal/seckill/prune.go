package seckill

import (
	"context"
	"time"
)

// PruneLosses forgets why diners lost the sales that they can no longer look at.
func (s *Service) PruneLosses(ctx context.Context) error {
	var ended []int64
	err := s.db.Select(ctx, &ended, "SELECT id FROM sales s WHERE end_time < ? AND EXISTS (SELECT 1 FROM sale_losses WHERE sale_id = s.id)",
		s.db.Now().Add(-shownFor-time.Hour))
	for _, id := range ended {
		if err := losses.Prune(ctx, s.db, "user_id", "sale_id = ?", id); err != nil {
			return err
		}
	}
	return err
}
