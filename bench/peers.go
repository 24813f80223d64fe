package main

import (
	"fmt"
	"slices"
)

// work is one row: what Kaifan does, and the baselines that it is measured beside. The target is
// a multiple of the first baseline.
type work struct {
	name    string
	target  float64
	prepare func(*shop) (kaifan contender, baselines []contender, err error)
}

// contender does one round of its work.
type contender struct {
	name string
	// before, if set, prepares each round and is not timed.
	before func() error
	round  func() (measurement, error)
}

var works = []work{
	{"dish list, 20 dishes", 0.6, (*shop).dishList},
	{"sold-out replies", 0.8, (*shop).soldOut},
	{"order search by status", 0.06, staffRead(searchPage)},
	{"30-day turnover", 0.04, staffRead(thirtyDays("turnoverStatistics"))},
	{"30-day top ten", 0.04, staffRead(thirtyDays("top10"))},
	{"add to cart, then submit", 0.5, (*shop).ordering},
	{"flash-sale orders committed", 2.5, (*shop).flashSale},
}

// peers measures the busiest work beside its baselines.
func peers(storage string) error {
	rows := slices.DeleteFunc(slices.Clone(works), func(w work) bool { return !only.MatchString(w.name) })
	return withShop(storage, size{orders: *history, days: 50, diners: *diners}, func(s *shop) error {
		fmt.Printf("\n%s; wrk with %d connections; %d diners; %d past orders; median of %d rounds\n", s.description, connections, *diners, *history, *rounds)
		fmt.Printf("%-34s %9s %8s %15s  %s\n", "", "a second", "p99", "ratio (target)", "CPU µs for each")
		for _, row := range rows {
			if err := s.measure(row); err != nil {
				return fmt.Errorf("%s: %w", row.name, err)
			}
		}
		return s.audit()
	})
}

func (s *shop) measure(row work) error {
	kaifan, baselines, err := row.prepare(s)
	if err != nil {
		return err
	}
	kaifan.name = row.name
	contenders := append([]contender{kaifan}, baselines...)
	results := make([][]measurement, len(contenders))
	for range *rounds {
		for i, c := range contenders {
			m, err := s.run(c)
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			results[i] = append(results[i], m)
		}
	}
	for i, c := range contenders {
		m, name, ratio := median(results[i]), "  "+c.name, ""
		if i == 0 {
			name = c.name
		}
		if i == 0 && len(baselines) > 0 {
			ratio = fmt.Sprintf("%.3f (%.2f)", m.rate()/median(results[1]).rate(), row.target)
		}
		fmt.Printf("%-34s %9.0f %8s %15s  %s\n", name, m.rate(), m.tail(), ratio, m.cpu)
	}
	return nil
}
