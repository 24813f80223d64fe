package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// soak measures starting, the bell, and memory over a long mixed load.
func soak(storage string) error {
	return withShop(storage, size{orders: *history, diners: sockets}, func(s *shop) error {
		fmt.Printf("\n%s; %d past orders\n", s.description, *history)
		for _, step := range []func() error{s.restart, s.mixedLoad, s.bell(10), s.bell(sockets), s.audit} {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *shop) restart() error {
	if err := s.node.Terminate(); err != nil {
		return err
	}
	began := time.Now()
	if err := s.node.Restart(); err != nil {
		return err
	}
	ready := time.Since(began)
	var idle int
	for ; time.Since(began) < *idleFor; time.Sleep(time.Second) {
		idle = max(idle, s.resident())
	}
	fmt.Printf("Ready in %d ms, then at most %d MB resident while idle for %v\n", ready.Milliseconds(), idle, *idleFor)
	return nil
}

var residentLine = regexp.MustCompile(`VmRSS:\s*(\d+) kB`)

// resident is the node's memory in MB, which only Linux tells.
func (s *shop) resident() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.node.PID()))
	kilobytes, _ := strconv.Atoi(residentLine.ReplaceAllString(residentLine.FindString(string(status)), "$1"))
	return kilobytes >> 10
}

// mixedLoad has 64 clients see orders through, and prints the most memory in each tenth of the time.
func (s *shop) mixedLoad() error {
	const parts = 10
	var visits atomic.Int64
	var clients errgroup.Group
	began := time.Now()
	for range connections {
		clients.Go(func() (err error) {
			for err == nil && time.Since(began) < *soakFor {
				err = s.visit(int(visits.Add(1)) % len(s.diners))
			}
			return err
		})
	}
	var peaks [parts]int
	for elapsed := time.Duration(0); elapsed < *soakFor; elapsed = time.Since(began) {
		part := &peaks[elapsed*parts / *soakFor]
		*part = max(*part, s.resident())
		time.Sleep(200 * time.Millisecond)
	}
	err := clients.Wait()
	fmt.Printf("%d whole orders in %v; most MB resident in each tenth: %v\n", visits.Load(), *soakFor, peaks)
	return err
}

// submit fills a diner's cart and orders it for pickup.
func (s *shop) submit(diner int) (id int64, payment call, err error) {
	_, err = s.ask(s.asDiner(diner, "POST", "/user/shoppingCart/add", fmt.Sprintf(`{"dishId":%d,"dishFlavor":"微辣"}`, s.dishID)))
	placed, submitErr := s.ask(s.asDiner(diner, "POST", "/user/order/submit", `{"mode":"pickup"}`))
	payment = s.asDiner(diner, "PUT", "/user/order/payment", fmt.Sprintf(`{"orderNumber":%q,"payMethod":1}`, placed.Get("orderNumber")))
	return placed.Get("id").Int(), payment, cmp.Or(err, submitErr)
}

// visit is one order's whole life, with what its diner and the shop look at meanwhile.
func (s *shop) visit(diner int) error {
	id, payment, err := s.submit(diner)
	for c := range slices.Values([]call{
		s.asDiner(diner, "GET", "/user/menu", ""), s.asDiner(diner, "GET", "/user/menu/stock", ""), payment,
		s.asOwner("PUT", "/admin/order/confirm", fmt.Sprintf(`{"id":%d}`, id)),
		s.asDiner(diner, "GET", fmt.Sprint("/user/order/orderDetail/", id), ""),
		s.asOwner("PUT", fmt.Sprint("/admin/order/delivery/", id), ""), s.asOwner("PUT", fmt.Sprint("/admin/order/complete/", id), ""),
		s.asDiner(diner, "GET", "/user/order/historyOrders", ""),
		s.asOwner("GET", "/admin/order/conditionSearch?status=5", ""), s.asOwner("GET", "/admin/report/top10", ""),
	}) {
		if err == nil {
			_, err = s.ask(c)
		}
	}
	return err
}
