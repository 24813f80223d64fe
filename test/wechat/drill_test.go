package wechat_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/wechattest"
)

const (
	drillSeed  = 20270102
	drillRound = 10
)

// drill is a shop on a very bad network. The seed fixes what diners and staff do, and the run of
// faults; which call meets which fault also depends on the order in which the node's jobs run.
type drill struct {
	*shop
	dice   *rand.Rand
	dishes []int64
	paid   []apitest.Order
}

func TestTheBooksEqualWeChatsAfterEveryKindOfFault(t *testing.T) {
	t.Parallel()
	orders := 80
	if os.Getenv("KAIFAN_DRILL") == "1" {
		orders = 1000
	}
	d := &drill{shop: open(t, sqlite(t), wechattest.Both, func(config *app.Config) {
		require.NoError(t, config.Limits.Set("order=100000/1m"))
	}), dice: rand.New(rand.NewPCG(drillSeed, 1))}
	for i := range 5 {
		d.dishes = append(d.dishes, d.Owner.AddDish(fmt.Sprint("菜", i), float64(1+d.dice.IntN(9999))/100))
	}
	d.Clock.Advance(11*time.Hour + 45*time.Minute) // The run crosses midnight.
	d.wx.Inject(chaos(rand.New(rand.NewPCG(drillSeed, 2))))
	for round := range orders / drillRound {
		d.wx.Set(wechattest.Rules{Enrolled: true, LowBalance: round%5 == 1})
		for range drillRound {
			d.order()
		}
		d.serve()
		d.wx.Settle(func() string { return []string{"CLOSED", "ABNORMAL", "SUCCESS"}[min(d.dice.IntN(8), 2)] })
		d.wx.Deliver()
		if round%3 == 2 {
			d.restart()
		}
		d.pass(time.Duration(1+d.dice.IntN(6)) * time.Minute)
	}

	// The callbacks stay lost, so whatever is still unknown must be found by asking.
	d.wx.Inject(only(wechattest.Callback, wechattest.Drop))
	d.wx.Set(wechattest.Rules{Enrolled: true})
	d.calm()
	d.Clock.Advance(36 * time.Hour)
	d.bills()
	d.calm()
	d.Clock.Advance(48 * time.Hour)
	d.assertBooks()
	d.assertBills(orders)
}

// chaos strikes about three exchanges in ten.
func chaos(dice *rand.Rand) func(wechattest.Operation) wechattest.Fault {
	var mu sync.Mutex
	return func(wechattest.Operation) wechattest.Fault {
		mu.Lock()
		defer mu.Unlock()
		if fault := wechattest.Fault(dice.IntN(30)); fault <= wechattest.Throttle {
			return fault
		}
		return wechattest.None
	}
}

func (d *drill) order() {
	d.diner.OK("POST /user/shoppingCart/add", M{"dishId": d.dishes[0]})
	o, whim := d.diner.Order(d.dishes[1+d.dice.IntN(4)]), d.dice.IntN(12)
	var dialog gjson.Result
	for range 3 {
		if reply := d.prepay(o); reply.Succeeded() {
			dialog = reply.Data()
			break
		}
	}
	if !dialog.Exists() || whim == 0 {
		return
	}
	switch whim {
	case 1, 2:
		d.diner.OK(o.Path("PUT /user/order/cancel/%d"))
	case 3, 4:
		d.diner.Pay(o, 3)
	}
	if whim == 4 {
		d.Owner.OK(o.Path("PUT /admin/order/collect/%d"))
	}
	number, err := d.wx.Pay(dialog)
	if !errors.Is(err, wechattest.ErrNotPayable) {
		require.NoError(d.T, err)
	} else if whim%2 == 0 {
		d.wx.PayAnyway(number)
	}
	d.paid = append(d.paid, o)
}

// serve has staff act on the last round's orders. They are refused where the shop has not heard of the money.
func (d *drill) serve() {
	d.wx.Deliver()
	for _, o := range d.paid {
		whim := d.dice.IntN(8)
		if whim > 0 && d.read(o, "status").Int() == 2 {
			d.Owner.Advance(o, 5)
		}
		if whim == 1 || whim == 2 {
			for line := 1; line <= whim; line++ {
				d.Owner.Do("POST /admin/order/refund", M{"id": o.ID, "reason": "少送", "items": []M{{"lineId": line, "number": 1}}})
			}
		}
		if whim <= 1 {
			d.Owner.Do("PUT /admin/order/cancel", M{"id": o.ID})
		}
	}
	d.paid = nil
}

// pass lets time go by, and has a manager retry the failed refunds.
func (d *drill) pass(while time.Duration) {
	d.work()
	// Moving the clock would end the one-minute lease on a shipping report that is milliseconds old.
	apitest.Eventually(d.T, "no report is in hand", func() bool {
		now := d.App.DB.Now()
		return d.count(fmt.Sprintf("jobs WHERE kind = 'payment.ship' AND run_at BETWEEN %d AND %d", now.Add(55*time.Second), now.Add(time.Minute))) == 0
	})
	d.Clock.Advance(while)
	require.NoError(d.T, d.App.Checkout.ExpireUnpaid(d.T.Context()))
	require.NoError(d.T, d.App.Checkout.CancelUnaccepted(d.T.Context()))
	for _, id := range d.Owner.OK("GET /admin/refund/owed?pageSize=1000").Get(`records.#(state=="failed")#.id`).Array() {
		d.Owner.Do("PUT /admin/refund/retry/" + id.Raw)
	}
	d.work()
}

func (d *drill) calm() {
	apitest.Eventually(d.T, "nothing is left to do", func() bool {
		d.settle("SUCCESS")
		d.pass(4 * time.Minute)
		return d.count("jobs")+d.count("refunds WHERE state <> 'done'")+d.count("payments WHERE state = 'pending'") == 0
	})
}

// assertBills checks the console's figures against the stand-in, and that the run met what it is for.
func (d *drill) assertBills(orders int) {
	var gross, refunds, fees int64
	taken, returned := d.wx.Books()
	for number, amount := range taken {
		gross, fees = gross+amount, fees+wechattest.Fee(amount)
		assert.LessOrEqual(d.T, len(d.wx.Trade(number).Shipped), 1)
	}
	for _, r := range d.wx.Refunds() {
		refunds, fees = refunds+r.Amount, fees-wechattest.Fee(r.Amount)
	}
	bills := d.bills()
	sum := func(path string) (fen int64) {
		for _, yuan := range bills.Get(path).Array() {
			fen += int64(math.Round(yuan.Float() * 100))
		}
		return fen
	}
	assert.Equal(d.T, []int64{gross, refunds, fees, gross - refunds - fees}, []int64{sum("#.gross"), sum("#.refunds"), sum("#.fees"), sum("#.net")})
	kinds := map[string]int{}
	for _, kind := range bills.Get("#.differences.#.kind|@flatten").Array() {
		assert.Contains(d.T, []string{"failed_refund", "recovered_payment"}, kind.Str)
		kinds[kind.Str]++
	}
	assert.Equal(d.T, len(d.wx.Refunds())-len(returned), kinds["failed_refund"])
	assert.Equal(d.T, orders, d.count("orders"))
	assert.Greater(d.T, len(taken), orders/2)
	assert.Greater(d.T, len(returned), orders/5)
	d.T.Logf("%d orders: %d payments of %d fen, %d refunds paid out, differences %v", orders, len(taken), gross, len(returned), kinds)
}
