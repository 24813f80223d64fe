// Package rules_test proves a shop's rules through real HTTP, on SQLite and on MySQL: options,
// stock, hours, delivery, pickup and tables.
package rules_test

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/property"
	"kaifan/internal/testkit/servers"
)

func TestMain(m *testing.M) {
	property.Seed(25)
	servers.Main(m)
}

type M = apitest.M

const (
	add      = "POST /user/shoppingCart/add"
	submit   = "POST /user/order/submit"
	quote    = "POST /user/order/quote"
	settings = "PUT /admin/shop/settings"
)

var everyDay = []int{1, 2, 3, 4, 5, 6, 7}

// tryOrder submits a cart that holds only the line, for pickup unless more says otherwise.
func tryOrder(diner *apitest.Client, line M, more ...M) apitest.Reply {
	diner.T.Helper()
	diner.OK("DELETE /user/shoppingCart/clean")
	diner.OK(add, line)
	request := M{"mode": "pickup"}
	for _, fields := range more {
		maps.Copy(request, fields)
	}
	return diner.Do(submit, request)
}

func placed(reply apitest.Reply) apitest.Order {
	return apitest.Order{ID: reply.Data().Get("id").Int(), Number: reply.Get("data.orderNumber").String()}
}

// race has count diners order one of a dish at once, and returns their replies.
func race(shop *apitest.Shop, count int, dish int64, request M) []apitest.Reply {
	urls := []string{shop.URL}
	if shop.Config.MySQL != "" {
		urls = append(urls, shop.AnotherNode().URL)
	}
	diners := make([]*apitest.Client, count)
	for i := range diners {
		diners[i] = shop.Diner(fmt.Sprint("racer", i)).At(urls[i%len(urls)])
		diners[i].OK(add, M{"dishId": dish})
	}
	return apitest.Together(count, func(i int) apitest.Reply { return diners[i].Do(submit, request) })
}

// tally counts replies by their error code, a success as "".
func tally(replies []apitest.Reply) map[string]int {
	counts := map[string]int{}
	for _, reply := range replies {
		counts[reply.Get("error").String()]++
	}
	return counts
}

// date is the date in Beijing some days after the shop's clock.
func date(shop *apitest.Shop, days int) string {
	return shop.Clock.Now().UTC().Add(8*time.Hour).AddDate(0, 0, days).Format(time.DateOnly)
}

// jump sets the shop's clock to a date and a time in Beijing.
func jump(shop *apitest.Shop, date, timeOfDay string) {
	moment, err := time.Parse(time.RFC3339, date+"T"+timeOfDay+":00+08:00")
	require.NoError(shop.T, err)
	shop.Clock.Set(moment)
}
