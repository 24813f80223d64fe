package api_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/testkit/apitest"
)

const cutoff = 4 * time.Hour

func fen(amount gjson.Result) int { return int(math.Round(amount.Float() * 100)) }

// dayOf is the business day of one of the API's times.
func dayOf(t *testing.T, at gjson.Result) string {
	wall, err := time.Parse(time.DateTime, at.Str)
	require.NoError(t, err)
	return wall.Add(-cutoff).Format(time.DateOnly)
}

// lives does random things to orders. Many are refused for the order's state, as they would be in a shop.
type lives struct {
	*rand.Rand
	shop     *Shop
	diner    *Client
	dishes   []int64
	orders   []Order
	receipts map[Order]payment.Receipt
}

func (l *lives) place() {
	dish, request := l.dishes[l.IntN(len(l.dishes))], M{"mode": []string{"pickup", "table"}[l.IntN(2)]}
	if l.IntN(4) == 0 {
		slots := l.diner.OK("GET /user/order/slots?mode=pickup").Array()
		request["slot"] = slots[l.IntN(len(slots))].Get("time").Str
	}
	if l.IntN(2) == 0 {
		items := M{"items": []M{{"dishId": dish, "number": 1 + l.IntN(3)}}, "cashTaken": l.IntN(2) == 0}
		l.orders = append(l.orders, rungUp(l.shop.Owner, basket(dish, request, items)))
		return
	}
	l.diner.OK(cartAdd, M{"dishId": l.dishes[0]})
	o := l.diner.Order(dish, request, M{"mode": "pickup"})
	l.orders, l.receipts[o] = append(l.orders, o), startPaying(l.shop, l.diner, o)
	switch l.IntN(5) {
	case 0, 1:
		l.receive(o)
	case 2, 3:
		l.diner.Pay(o, handover)
	}
}

// receive delivers an order's online payment, dated now or on either side of the day's first millisecond.
func (l *lives) receive(o Order) {
	if receipt, opened := l.receipts[o]; opened {
		calendar, now := l.shop.App.Shop.Calendar(), clock.Now(l.shop.Clock)
		dawn := calendar.Start(calendar.Day(now))
		receipt.Time = []clock.Instant{now, dawn, dawn - 1}[l.IntN(3)]
		require.NoError(l.shop.T, l.shop.App.Checkout.Receive(l.shop.T.Context(), receipt))
	}
}

func (l *lives) step() {
	owner, o := l.shop.Owner, l.orders[max(0, len(l.orders)-1-l.IntN(10))]
	try := func(steps ...string) {
		for _, step := range steps {
			owner.Do(o.Path("PUT /admin/order/"+step), M{"id": o.ID})
		}
	}
	switch l.IntN(10) {
	case 0, 1:
		try("confirm?id=%d", "delivery/%d")
	case 2, 3:
		try("confirm?id=%d", "delivery/%d", "complete/%d")
	case 4:
		try("collect/%d")
	case 5:
		try("cancel?id=%d")
	case 6:
		owner.Do(refund, M{"id": o.ID, "reason": "少送", "items": []M{{"lineId": 1, "number": 1}}})
	case 7:
		try("collect/%d")
		l.receive(o)
	default:
		l.place()
	}
}

// wait lets hours pass, with what the sweeps do meanwhile.
func (l *lives) wait(hours int) {
	l.shop.Clock.Advance(time.Duration(hours) * time.Hour)
	ctx, checkout := l.shop.T.Context(), l.shop.App.Checkout
	require.NoError(l.shop.T, cmp.Or(checkout.ExpireUnpaid(ctx), checkout.CancelUnaccepted(ctx), checkout.CompleteForgotten(ctx)))
}

// ledger holds sums in fen by name, without the zeros.
type ledger map[string]int

func (l ledger) add(amount int, name ...any) {
	key := fmt.Sprintln(name...)
	if l[key] += amount; l[key] == 0 {
		delete(l, key)
	}
}

// expect works a day out from the orders' details: an order adds what it earned that day less what it moved.
func expect(t *testing.T, day string, orders []gjson.Result) ledger {
	want := ledger{}
	for _, o := range orders {
		id, status, own, moved := o.Get("id").Int(), o.Get("status").Int(), o.Get("businessDay").Str == day, 0
		note := func(side string, amount int, at, payment gjson.Result) {
			if dayOf(t, at) != day {
				return
			}
			for _, key := range []string{"total", payment.Get("method").Str, o.Get("mode").Str, o.Get("channel").Str} {
				want.add(max(amount, -amount), side, key)
				want.add(1, "count", side, key)
			}
			if payment.Get("surplus").Bool() {
				want.add(-amount, "surplus", id)
			} else {
				moved += amount
			}
		}
		for _, p := range o.Get(`payments.#(state=="done")#`).Array() {
			note("received", fen(p.Get("amount")), p.Get("paidTime"), p)
		}
		for _, r := range o.Get("refunds").Array() {
			note("refunded", -fen(r.Get("amount")), r.Get("createTime"), o.Get("payments.#(id=="+r.Get("paymentId").Raw+")"))
		}
		earned := fen(o.Get("amount")) - fen(o.Get("refundedAmount"))
		switch {
		case !own:
			want.add(-moved, "other_days_order", id)
		case status == 6:
			want.add(-moved, "cancelled", id)
		case status < 5:
			want.add(-moved, "open", id)
		case o.Get("payStatus").Int() == 0:
			want.add(earned, "uncollected", id)
		default:
			want.add(earned-moved, "moved_other_day", id)
		}
		if status < 5 && o.Get("businessDay").Str <= day {
			want.add(fen(o.Get("amount")), "still open", id)
		}
	}
	return want
}

func ledgerOf(figures gjson.Result) ledger {
	got := ledger{}
	for side, count := range map[string]string{"received": "payments", "refunded": "refunds"} {
		for _, part := range figures.Get("[total,byMethod,byMode,byChannel]|@flatten").Array() {
			key := cmp.Or(part.Get("key").Str, "total")
			got.add(fen(part.Get(side)), side, key)
			got.add(int(part.Get(count).Int()), "count", side, key)
		}
	}
	for _, step := range figures.Get("bridge").Array() {
		for _, item := range step.Get("items").Array() {
			got.add(fen(item.Get("amount")), step.Get("cause").Str, item.Get("orderId").Int())
		}
	}
	for _, o := range figures.Get("openOrders").Array() {
		got.add(fen(o.Get("amount")), "still open", o.Get("orderId").Int())
	}
	return got
}

func TestTheBridgeReachesTheReportsTurnoverWhateverBecomesOfOrders(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner := shop.Owner
		// From noon, steps of 8 hours reach the cut-off exactly.
		owner.OK("PUT /admin/shop/settings", M{"dayCutoff": "04:00", "maxOpenOrders": 1000, "acceptWithinMinutes": 600, "packingFee": 0.33})
		l := &lives{
			Rand: rand.New(rand.NewPCG(9, 1)), shop: shop, diner: shop.Diner("alice"), receipts: map[Order]payment.Receipt{},
			dishes: []int64{owner.AddDish("面", 19.99), owner.AddDish("茶", 0.07), owner.AddDish("鱼", 68.7)},
		}
		first, met := clock.Day(shop.Time(0)[:10]).Add(-1), map[string]bool{}
		for round := 1; round <= 12; round++ {
			l.wait(8)
			l.place()
			l.place()
			for range 20 {
				l.step()
			}
			if round%4 != 0 {
				continue
			}
			var details []gjson.Result
			for _, o := range l.orders {
				details = append(details, owner.Details(o))
			}
			for day := first; string(day) <= shop.Time(-cutoff)[:10]; day = day.Add(1) {
				figures := owner.OK("GET /admin/close/day/" + string(day)).Get("figures")
				require.Equal(t, expect(t, string(day), details), ledgerOf(figures), "day %s after round %d", day, round)
				reached := fen(figures.Get("total.net"))
				for _, step := range figures.Get("bridge").Array() {
					reached += fen(step.Get("amount"))
					met[step.Get("cause").Str] = met[step.Get("cause").Str] || fen(step.Get("amount")) != 0
				}
				reported := fen(owner.OK(fmt.Sprintf("GET /admin/report/turnoverStatistics?begin=%s&end=%[1]s", day)).Get("turnoverList"))
				require.Equal(t, []int{reported, reported, 0}, []int{reached, fen(figures.Get("turnover")), fen(figures.Get("unexplained"))}, day)
			}
		}
		assert.Equal(t, map[string]bool{
			"open": true, "cancelled": true, "other_days_order": true, "surplus": true, "uncollected": true, "moved_other_day": true,
		}, met, "every cause must have come up")
	}, paysLate, unlimited)
}
