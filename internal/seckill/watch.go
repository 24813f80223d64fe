package seckill

import (
	"context"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/text"
)

// Standing is a sale as its merchant watches it.
type Standing struct {
	Sale
	Paid int `json:"paid" doc:"Of those sold"`
}

// Winner is a diner who won, with how their order stands.
type Winner struct {
	DinerID     int64         `db:"user_id" json:"userId"`
	OrderID     int64         `db:"order_id" json:"orderId"`
	OrderNumber string        `db:"number" json:"orderNumber"`
	Status      int           `db:"status" json:"status" doc:"The order's"`
	PayStatus   int           `db:"pay_status" json:"payStatus"`
	Consignee   string        `db:"consignee" json:"consignee"`
	Phone       text.Phone    `db:"phone" json:"phone"`
	Time        clock.Instant `db:"order_time" json:"orderTime" nullable:"false"`
	Released    bool          `db:"released" json:"released" doc:"The order was cancelled and its unit went back on sale"`
}

const winsWithOrders = " FROM sale_wins w JOIN orders o ON o.id = w.order_id WHERE "

// Get returns one sale with its current figures.
func (s *Service) Get(ctx context.Context, id int64) (Standing, error) {
	sale, err := sales.Get(ctx, s.db, id)
	if err != nil {
		return Standing{}, err
	}
	standings, err := s.standings(ctx, []Sale{sale})
	return standings[0], err
}

// Page lists sales, newest first.
func (s *Service) Page(ctx context.Context, request page.Request) (page.Of[Standing], error) {
	found, err := sales.Page(ctx, s.db, db.Filter{}, "id DESC", request)
	if err != nil || len(found.Records) == 0 {
		return page.Of[Standing]{Total: found.Total}, err
	}
	standings, err := s.standings(ctx, found.Records)
	return page.Of[Standing]{Total: found.Total, Records: standings}, err
}

func (s *Service) standings(ctx context.Context, found []Sale) ([]Standing, error) {
	standings, ids, byID := make([]Standing, len(found)), make([]int64, len(found)), map[int64]*Standing{}
	for i, sale := range found {
		sale.derive(s.db.Now())
		standings[i].Sale, ids[i], byID[sale.ID] = sale, sale.ID, &standings[i]
	}
	var counts []struct {
		SaleID int64 `db:"sale_id"`
		Paid   int   `db:"paid"`
	}
	err := s.db.Select(ctx, &counts, "SELECT w.sale_id, SUM(o.pay_status = 1) AS paid"+winsWithOrders+
		"w.sale_id IN (?) AND NOT w.released GROUP BY w.sale_id", ids)
	for _, count := range counts {
		byID[count.SaleID].Paid = count.Paid
	}
	return standings, err
}

// WinnersQuery asks for a page of a sale's winners.
type WinnersQuery struct {
	ID int64 `path:"id"`
	page.Request
}

// Winners lists a sale's winners in the order they won.
func (s *Service) Winners(ctx context.Context, q WinnersQuery) (winners page.Of[Winner], err error) {
	if _, err := sales.Get(ctx, s.db, q.ID); err != nil {
		return winners, err
	}
	if err := s.db.Get(ctx, &winners.Total, "SELECT COUNT(*) FROM sale_wins WHERE sale_id = ?", q.ID); err != nil {
		return winners, err
	}
	err = s.db.Select(ctx, &winners.Records, "SELECT w.user_id, w.order_id, w.released, o.number, o.status, o.pay_status, o.consignee, o.phone, o.order_time"+
		winsWithOrders+"w.sale_id = ? ORDER BY w.order_id LIMIT ? OFFSET ?", q.ID, q.Limit(), q.Offset())
	return winners, err
}
