package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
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
	has := func(part string) func(string) bool {
		return func(label string) bool { return strings.Contains(label, part) }
	}
	isRead := func(label string) bool { return strings.HasPrefix(label, "GET ") }
	t.printSlowest("Reads", *slowest, func(label string) bool { return isRead(label) && !has(": "+aYear)(label) && !has(anyPart)(label) })
	t.printSlowest("Reads of a year", *slowest/2, has(": "+aYear))
	t.printSlowest("Searches by any part", *slowest/2, has(anyPart))
	t.printSlowest("Changes", *slowest, func(label string) bool { return !isRead(label) })

	backup := filepath.Join(s.dir, "backup")
	t.command("migrate")
	t.command("passwd", "admin")
	t.command("audit")
	t.command("backup", backup)
	if t.err == nil {
		t.err = s.node.Terminate()
	}
	t.command("restore", "--force", backup)
	return t.err
}
