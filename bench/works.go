package main

import (
	"errors"
	"fmt"
	"time"
)

const (
	succeeded = `"code":1`
	// readers is how many distinct diners share a row that changes nothing.
	readers = 5000
)

// read measures calls beside a bare handler that sends the first one's reply.
func (s *shop) read(calls []call, expected string) (contender, []contender, error) {
	body, err := s.send(calls[0])
	if err != nil {
		return contender{}, nil, err
	}
	bareURL, err := s.startBare(body)
	at := func(url string) func() (measurement, error) {
		return func() (measurement, error) {
			return s.wrk(load{url: url, calls: calls, expected: expected, marked: expected})
		}
	}
	return contender{round: at(s.node.URL)}, []contender{{name: fmt.Sprintf("bare Gin, the same %d bytes", len(body)), round: at(bareURL)}}, err
}

func (s *shop) dishList() (contender, []contender, error) {
	categoryID, _, err := s.addCategory("twenty", 20)
	if err != nil {
		return contender{}, nil, err
	}
	calls := make([]call, min(readers, *diners))
	for i := range calls {
		calls[i] = s.asDiner(i, "GET", fmt.Sprint("/user/dish/list?categoryId=", categoryID), "")
	}
	return s.read(calls, succeeded)
}

// staffRead asks different questions in turn.
func staffRead(path func(i int) string) func(*shop) (contender, []contender, error) {
	return func(s *shop) (contender, []contender, error) {
		calls := make([]call, 20)
		for i := range calls {
			calls[i] = s.asOwner("GET", path(i), "")
		}
		return s.read(calls, succeeded)
	}
}

func searchPage(i int) string {
	return fmt.Sprintf("/admin/order/conditionSearch?page=%d&pageSize=10&status=%d", 1+i/2%2, 5+i%2)
}

func daysAgo(days int) string { return time.Now().AddDate(0, 0, -days).Format(time.DateOnly) }

func thirtyDays(report string) func(int) string {
	return func(i int) string {
		return "/admin/report/" + report + "?begin=" + daysAgo(i+29) + "&end=" + daysAgo(i)
	}
}

// openSale starts a sale and returns the purchases of its first buyers.
func (s *shop) openSale(units, buyers int) (purchases []call, err error) {
	now := time.Now()
	sale, err := s.ask(s.asOwner("POST", "/admin/seckill", fmt.Sprintf(`{"dishId":%d,"price":9.9,"stock":%d,"captcha":false,"beginTime":%q,"endTime":%q}`,
		s.dishID, units, now.Format(time.RFC3339), now.Add(time.Hour).Format(time.RFC3339))))
	if err != nil {
		return nil, err
	}
	id := sale.Get("id").Int()
	paths, err := s.askForEach(buyers, "path", func(i int) call { return s.asDiner(i, "POST", fmt.Sprintf("/user/seckill/%d/exposer", id), "") })
	for i, path := range paths {
		purchases = append(purchases, s.asDiner(i, "POST", fmt.Sprintf("/user/seckill/%d/%s/execution", id, path), ""))
	}
	return purchases, err
}

func (s *shop) soldOut() (contender, []contender, error) {
	purchases, err := s.openSale(1, min(readers, *diners))
	if err == nil {
		_, err = s.ask(purchases[0])
	}
	if err != nil {
		return contender{}, nil, err
	}
	return s.read(purchases[1:], `"seckill.sold_out"`)
}

func (s *shop) ordersToday() (int, error) {
	overview, err := s.ask(s.asOwner("GET", "/admin/workspace/overviewOrders", ""))
	return int(overview.Get("allOrders").Int()), err
}

// flashSale has every diner buy once, and counts the time until the last of them has an order.
func (s *shop) flashSale() (contender, []contender, error) {
	var purchases []call
	var earlier int
	kaifan := contender{
		before: func() (err error) {
			if purchases, err = s.openSale(*diners, *diners); err == nil {
				earlier, err = s.ordersToday()
			}
			return err
		},
		round: func() (measurement, error) {
			m, err := s.wrk(load{url: s.node.URL, calls: purchases, expected: succeeded, marked: succeeded, once: true})
			for placed := earlier; err == nil && placed < earlier+*diners; m.ended = time.Now() {
				time.Sleep(5 * time.Millisecond)
				if placed, err = s.ordersToday(); time.Since(m.began) > time.Minute {
					err = errors.New("not every diner got an order")
				}
			}
			return m, err
		},
	}
	if s.baselineDB == nil {
		return kaifan, nil, nil
	}
	return kaifan, []contender{s.direct("stored procedure, called directly", buyByProcedure), s.direct("a transaction for each buyer", buyByTransaction)}, nil
}

// ordering submits each cart a little after adding to it, as wrk cannot wait for one reply to send the next.
func (s *shop) ordering() (contender, []contender, error) {
	const lag = 1000
	add := func(i int) call {
		return s.asDiner(i%*diners, "POST", "/user/shoppingCart/add", fmt.Sprintf(`{"dishId":%d,"dishFlavor":"微辣"}`, s.dishID))
	}
	addresses, err := s.askForEach(*diners, "id", func(i int) call {
		return s.asDiner(i, "POST", "/user/addressBook", `{"consignee":"李女士","phone":"10000000000","detail":"桂花巷 8 号"}`)
	})
	var calls []call
	for i, address := range addresses {
		calls = append(calls, add(i+lag), s.asDiner(i, "POST", "/user/order/submit", `{"addressBookId":`+address+`}`))
	}
	kaifan := contender{
		before: func() error {
			_, err := s.askForEach(lag, "", add)
			return err
		},
		round: func() (measurement, error) {
			return s.wrk(load{url: s.node.URL, calls: calls, expected: succeeded, marked: `"orderNumber"`})
		},
	}
	if s.baselineDB == nil {
		return kaifan, nil, err
	}
	return kaifan, []contender{s.direct("plain order, straight to SQL", writePlainOrder)}, err
}
