package report

import (
	"context"

	"kaifan/internal/platform/money"
)

// Business is how a period went. A valid order is a completed one.
type Business struct {
	Turnover       money.Fen `json:"turnover" doc:"The amounts of completed orders less their refunds"`
	ValidOrders    int       `json:"validOrderCount"`
	CompletionRate float64   `json:"orderCompletionRate" doc:"From 0 to 1"`
	UnitPrice      money.Fen `json:"unitPrice" doc:"Turnover for each valid order"`
	NewDiners      int       `json:"newUsers"`
}

func (f figures) business() Business {
	return Business{f.Turnover, f.Completed, f.completionRate(), f.Turnover.Per(f.Completed), f.Joined}
}

// Today returns the business day so far.
func (s *Service) Today(ctx context.Context) (Business, error) {
	days, err := s.daily(ctx, Range{s.today(), s.today()}, orderFigures, dinerFigures)
	return sum(days).business(), err
}

// OrderOverview counts today's orders.
type OrderOverview struct {
	Waiting   int `json:"waitingOrders"`
	Accepted  int `json:"deliveredOrders" doc:"Accepted, and not yet sent out"`
	Completed int `json:"completedOrders"`
	Cancelled int `json:"cancelledOrders"`
	All       int `json:"allOrders"`
}

// TodaysOrders counts the business day's orders by status.
func (s *Service) TodaysOrders(ctx context.Context) (OrderOverview, error) {
	days, err := s.daily(ctx, Range{s.today(), s.today()}, orderFigures)
	f := sum(days)
	return OrderOverview{f.Waiting, f.Accepted, f.Completed, f.Cancelled, f.Placed}, err
}

// MenuOverview counts dishes or set meals.
type MenuOverview struct {
	OnSale  int `db:"on_sale" json:"sold"`
	OffSale int `db:"off_sale" json:"discontinued"`
}

// Dishes counts the dishes.
func (s *Service) Dishes(ctx context.Context) (MenuOverview, error) {
	return s.countItems(ctx, "dishes")
}

// Setmeals counts the set meals.
func (s *Service) Setmeals(ctx context.Context) (MenuOverview, error) {
	return s.countItems(ctx, "setmeals")
}

func (s *Service) countItems(ctx context.Context, table string) (overview MenuOverview, err error) {
	err = s.db.Get(ctx, &overview, "SELECT COALESCE(SUM(status), 0) AS on_sale, COALESCE(SUM(1 - status), 0) AS off_sale FROM "+table)
	return overview, err
}
