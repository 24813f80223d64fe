// Command bench measures Kaifan on private servers on loopback.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
	"strings"
	"time"

	"kaifan/internal/testkit/nodes"
)

const connections = 64

var (
	suite    = flag.String("suite", "peers", "peers: the busiest work beside baselines; wide: every route and command; soak: start, bell and memory")
	storages = flag.String("storage", clustered+","+embedded, "where the shop is kept")
	rounds   = flag.Int("rounds", 3, "rounds of each measurement; the median is printed")
	length   = flag.Duration("length", 3*time.Second, "peers: length of a round")
	diners   = flag.Int("diners", 40_000, "peers: distinct diners, and units in the flash sale")
	history  = flag.Int("history", 100_000, "peers and soak: past orders")
	largest  = flag.Int("largest", 1_000_000, "wide: orders in the large shop")
	slowest  = flag.Int("slowest", 10, "wide: how many of the slowest to print")
	soakFor  = flag.Duration("soak", 5*time.Minute, "soak: length of the mixed load")
	idleFor  = flag.Duration("idle", time.Minute, "soak: length of the idle time")
	bare     = flag.String("bare", "", "internal: be the bare server, on this address")
	only     regexp.Regexp
)

var suites = map[string]func(storage string) error{"peers": peers, "wide": wide, "soak": soak}

func main() {
	flag.TextVar(&only, "only", regexp.MustCompile(""), "peers: measure only the rows that match this regular expression")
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
	if suites[*suite] == nil {
		return fmt.Errorf("there is no suite %q", *suite)
	}
	fmt.Printf("%d cores shared by every process. Default settings, but for preparing the diners: --limit %s\n", runtime.NumCPU(), loginLimit)
	for storage := range strings.SplitSeq(*storages, ",") {
		if err := suites[*suite](storage); err != nil {
			return fmt.Errorf("%s: %w", storage, err)
		}
	}
	return nil
}
