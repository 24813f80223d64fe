package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kaifan/internal/testkit/nodes"
)

// wide times every route and command, in a small shop and a large one.
func wide(storage string) error {
	for _, orders := range []int{1000, *largest} {
		err := withShop(storage, size{orders: orders, days: 365, dishes: orders / 1000}, func(s *shop) error {
			fmt.Printf("\n%s; %d orders over a year\n", s.description, orders)
			return timeEverything(s)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func timeEverything(s *shop) error {
	t := &tour{shop: s, times: map[string][]time.Duration{}, untimed: operations()}
	// Each round changes the menu and the orders before it reads, so no read finds a warm cache.
	for round := range *rounds {
		t.readEverything(t.changeEverything(round))
	}
	if t.err != nil {
		return t.err
	}
	if len(t.untimed) > 0 {
		return fmt.Errorf("bench/changes.go does not call %s", strings.Join(slices.Sorted(maps.Keys(t.untimed)), ", "))
	}
	for _, class := range []string{"read", aYear, anyPart, aTenth, "change"} {
		t.printSlowest(class)
	}

	backup := filepath.Join(s.dir, "backup")
	t.command(nodes.Run, "version")
	t.command(t.node.Run, "migrate")
	t.command(t.node.Run, "passwd", "admin")
	t.command(t.node.Run, "audit")
	t.command(t.node.Run, "backup", backup)
	if t.err == nil {
		t.err = s.node.Terminate()
	}
	t.command(t.node.Run, "restore", "--force", backup)
	return errors.Join(t.failedReads, t.err)
}

// classOf tells apart the steps that have different targets.
func classOf(label string) string {
	for _, kind := range []string{aYear, anyPart, aTenth} {
		if strings.Contains(label, ": "+kind) {
			return kind
		}
	}
	if strings.HasPrefix(label, "GET ") {
		return "read"
	}
	return "change"
}
