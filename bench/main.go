// Command bench measures Kaifan beside baselines in one run, on private servers on loopback.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"time"

	"kaifan/internal/testkit/nodes"
)

const connections = 64

var (
	only    = flag.String("only", "", "measure only the rows whose storage and name match this regular expression")
	rounds  = flag.Int("rounds", 3, "rounds of each row, in turn with its baselines; the median is printed")
	length  = flag.Duration("length", 3*time.Second, "length of a round")
	diners  = flag.Int("diners", 40_000, "distinct diners, and units in the flash sale")
	history = flag.Int("history", 100_000, "past orders")
	bare    = flag.String("bare", "", "internal: be the bare server, on this address")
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
	{"order search by status", 0.06, staffRead("/admin/order/conditionSearch?page=1&pageSize=10&status=5")},
	{"30-day turnover", 0.04, staffRead("/admin/report/turnoverStatistics")},
	{"30-day top ten", 0.04, staffRead("/admin/report/top10")},
	{"add to cart, then submit", 0.5, (*shop).ordering},
	{"flash-sale orders committed", 2.5, (*shop).flashSale},
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	if *bare != "" {
		log.Fatal(serveBare(*bare, flag.Arg(0)))
	}
	err := run()
	nodes.RemoveBinary()
	if err != nil {
		log.Fatal(err)
	}
}

func run() error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	fmt.Printf("%d cores shared by every process; wrk with %d connections; %d diners; %d past orders; median of %d rounds.\n",
		runtime.NumCPU(), connections, *diners, *history, *rounds)
	fmt.Println("Default settings, but for preparing the diners: --limit", loginLimit)
	for _, storage := range []string{clustered, embedded} {
		rows := slices.DeleteFunc(slices.Clone(works), func(w work) bool { return !wanted.MatchString(storage + " " + w.name) })
		if len(rows) == 0 {
			continue
		}
		if err := measureAll(storage, rows); err != nil {
			return fmt.Errorf("%s: %w", storage, err)
		}
	}
	return nil
}

func measureAll(storage string, rows []work) error {
	dir, err := os.MkdirTemp("", "kaifan-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s := &shop{dir: dir}
	defer s.close()
	if err := s.open(storage); err != nil {
		return err
	}
	fmt.Printf("\n%s\n%-34s %9s %8s %15s  %s\n", s.description, "", "a second", "p99", "ratio (target)", "CPU µs for each")
	for _, row := range rows {
		if err := s.measure(row); err != nil {
			return fmt.Errorf("%s: %w", row.name, err)
		}
	}
	return s.audit()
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
			ratio = fmt.Sprintf("%.2f (%.2f)", m.rate()/median(results[1]).rate(), row.target)
		}
		fmt.Printf("%-34s %9.0f %8s %15s  %s\n", name, m.rate(), m.tail(), ratio, m.cpu)
	}
	return nil
}
