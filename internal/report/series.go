package report

import (
	"context"
	"strconv"
	"strings"

	"kaifan/internal/platform/clock"
)

// list is how sky-take-out sends a series: one text, joined by commas.
func list[T any](entries []T, text func(T) string) string {
	texts := make([]string, len(entries))
	for i, entry := range entries {
		texts[i] = text(entry)
	}
	return strings.Join(texts, ",")
}

func dates(days []figures) string { return list(days, func(f figures) string { return string(f.Day) }) }

func counts(days []figures, count func(figures) int) string {
	return list(days, func(f figures) string { return strconv.Itoa(count(f)) })
}

// Turnover is each day's turnover. Every list is joined by commas.
type Turnover struct {
	Dates    string `json:"dateList" example:"2027-01-01,2027-01-02"`
	Turnover string `json:"turnoverList" example:"1280.50,0.00"`
}

// Turnover reports a range.
func (s *Service) Turnover(ctx context.Context, r Range) (Turnover, error) {
	days, err := s.daily(ctx, r, orderFigures)
	return Turnover{dates(days), list(days, func(f figures) string { return f.Turnover.String() })}, err
}

// Diners is each day's new accounts, and their running total. Guests at tables do not count.
type Diners struct {
	Dates string `json:"dateList"`
	New   string `json:"newUserList"`
	Total string `json:"totalUserList"`
}

// Diners reports a range.
func (s *Service) Diners(ctx context.Context, r Range) (Diners, error) {
	days, err := s.daily(ctx, r, dinerFigures)
	if err != nil {
		return Diners{}, err
	}
	var total int
	err = s.db.Get(ctx, &total, "SELECT COALESCE(SUM(joined), 0) FROM diner_days WHERE business_day < ?", days[0].Day)
	return Diners{dates(days), counts(days, func(f figures) int { return f.Joined }), counts(days, func(f figures) int {
		total += f.Joined
		return total
	})}, err
}

// Orders is each day's orders, all and completed.
type Orders struct {
	Dates          string  `json:"dateList"`
	All            string  `json:"orderCountList"`
	Valid          string  `json:"validOrderCountList"`
	AllCount       int     `json:"totalOrderCount"`
	ValidCount     int     `json:"validOrderCount"`
	CompletionRate float64 `json:"orderCompletionRate"`
}

// Orders reports a range.
func (s *Service) Orders(ctx context.Context, r Range) (Orders, error) {
	days, err := s.daily(ctx, r, orderFigures)
	total := sum(days)
	return Orders{
		dates(days), counts(days, func(f figures) int { return f.Placed }), counts(days, func(f figures) int { return f.Completed }),
		total.Placed, total.Completed, total.completionRate(),
	}, err
}

// TopTen is the best sellers of completed orders, best first.
type TopTen struct {
	Names      string `json:"nameList" doc:"A comma inside a name is sent full-width"`
	Quantities string `json:"numberList"`
}

// TopTen reports a range.
func (s *Service) TopTen(ctx context.Context, r Range) (TopTen, error) {
	r, err := s.Resolve(r)
	if err != nil {
		return TopTen{}, err
	}
	type seller struct {
		Name string `db:"name"`
		Sold int    `db:"sold"`
	}
	var best []seller
	err = s.db.Select(ctx, &best, `SELECT name, SUM(quantity) AS sold FROM item_totals WHERE period IN (?)
		GROUP BY name HAVING sold > 0 ORDER BY sold DESC, name LIMIT 10`, clock.Cover(r.Begin, r.End))
	return TopTen{
		list(best, func(s seller) string { return strings.ReplaceAll(s.Name, ",", "，") }),
		list(best, func(s seller) string { return strconv.Itoa(s.Sold) }),
	}, err
}
