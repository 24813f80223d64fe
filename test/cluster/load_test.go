package cluster_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"kaifan/internal/testkit/apitest"
)

// step is one write in the life of an order, named by the line that it leaves on the order's timeline.
type step struct {
	action, operation string
	byStaff           bool
	// more is sent besides the order's id and number.
	more              M
	payments, refunds int
}

var (
	pay      = step{action: "paid", operation: "PUT /user/order/payment", payments: 1}
	payLater = step{action: "pay_on_handover", operation: "PUT /user/order/payment", more: M{"payMethod": 3}}
	withdraw = step{action: "withdrawn", operation: "PUT /user/order/cancel/{id}"}
	accept   = step{action: "accepted", operation: "PUT /admin/order/confirm", byStaff: true}
	dispatch = step{action: "dispatched", operation: "PUT /admin/order/delivery/{id}", byStaff: true}
	complete = step{action: "completed", operation: "PUT /admin/order/complete/{id}", byStaff: true}
	collect  = step{action: "collected", operation: "PUT /admin/order/collect/{id}", byStaff: true, payments: 1}
	cancel   = step{action: "cancelled", operation: "PUT /admin/order/cancel", byStaff: true, refunds: 1}
	// Without the expected amount, a repeat of this would rightly refund the second portion too.
	refundOne = step{action: "refunded", operation: "POST /admin/order/refund", byStaff: true, refunds: 1,
		more: M{"reason": "少送一份", "items": []M{{"lineId": 1, "number": 1}}, "expectedRefundedAmount": 0}}

	cartLives = [][]step{
		{pay, accept, dispatch, complete}, {pay, accept, dispatch, complete, refundOne}, {pay, accept, cancel},
		{payLater, accept, dispatch, collect, complete}, {withdraw},
	}
	flashLives = [][]step{{pay, accept, dispatch, complete}, {withdraw}}
)

// load is a crowd that orders without pause and writes down what it is told. Like the apps, it
// repeats a request that got no answer or a 503. It ends with the test at the latest.
type load struct {
	*drill
	t *testing.T
	// doors are copies of a visitor, one for each address at which the shop answers.
	doors    []*client
	stopping atomic.Bool
	diners   sync.WaitGroup

	mu sync.Mutex
	figures
}

type figures struct {
	writes, orders int
	// doneAnyway counts the steps that took effect though their answer was lost.
	doneAnyway int
	// failures counts all that had to be repeated, by cause.
	failures    map[string]int
	longestWait time.Duration
}

func (d *drill) startLoad(t *testing.T, doors ...*client) *load {
	l := &load{drill: d, t: t, doors: doors, figures: figures{failures: map[string]int{}}}
	t.Cleanup(l.stop)
	for range sized(12, 48) {
		seat := d.seats.Add(1)
		l.diners.Go(func() {
			dice := rand.New(rand.NewPCG(uint64(seat), 1))
			diner := l.logIn(fmt.Sprint("regular", seat))
			for visit := 0; l.going() && !l.stopping.Load(); visit++ {
				l.visit(diner, fmt.Sprint(seat, "-", visit), dice)
			}
		})
	}
	l.await(100)
	return l
}

func (l *load) going() bool { return !l.t.Failed() && l.t.Context().Err() == nil }

// stop lets every diner see their order through.
func (l *load) stop() {
	l.stopping.Store(true)
	l.diners.Wait()
}

func (l *load) seen() figures {
	l.mu.Lock()
	defer l.mu.Unlock()
	seen := l.figures
	seen.failures = maps.Clone(seen.failures)
	return seen
}

func (l *load) note(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

// await returns when that many more writes have been acknowledged, however slowly.
func (l *load) await(writes int) {
	l.t.Helper()
	for goal := l.seen().writes + writes; l.seen().writes < goal && l.going(); {
		last := l.seen().writes
		apitest.Eventually(l.t, "orders flow", func() bool { return l.seen().writes > last || !l.going() })
	}
}

// try sends a request once, through any door, and reports whether the answer is final.
func (l *load) try(caller http.Header, operation string, body ...any) (reply apitest.Reply, final bool) {
	door := *l.doors[rand.IntN(len(l.doors))]
	door.Header = caller
	began := time.Now()
	reply, err := door.Try(operation, body...)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.longestWait = max(l.longestWait, time.Since(began))
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
		l.failures["refused"]++
	case err != nil:
		l.failures["cut"]++
	case reply.Status > http.StatusInternalServerError:
		l.failures[cmp.Or(reply.Get("error").Str, fmt.Sprint(reply.Status, " ", operation))]++
		assert.True(l.t, reply.Status != http.StatusServiceUnavailable || reply.Header.Get("Retry-After") != "", "a 503 says when to retry")
	default:
		return reply, true
	}
	return reply, false
}

// insist repeats a request until its answer is final. If it had to, an earlier try may have taken effect.
func (l *load) insist(caller http.Header, operation string, body ...any) (reply apitest.Reply, repeated bool) {
	for giveUp := time.Now().Add(2 * time.Minute); l.going(); repeated = true {
		var final bool
		if reply, final = l.try(caller, operation, body...); final {
			break
		}
		assert.True(l.t, time.Now().Before(giveUp), "%s is never answered", operation)
		time.Sleep(50 * time.Millisecond)
	}
	return reply, repeated
}

// ask is insist for a request that must succeed however often it is sent.
func (l *load) ask(caller http.Header, operation string, body ...any) gjson.Result {
	reply, _ := l.insist(caller, operation, body...)
	l.expect(reply, operation)
	return reply.Get("data")
}

func (l *load) expect(reply apitest.Reply, operation string) {
	assert.True(l.t, reply.Succeeded() || !l.going(), "%s answered %d %s", operation, reply.Status, reply.Body)
}

func (l *load) logIn(code string) http.Header {
	return http.Header{"Authentication": {l.ask(nil, "POST /user/user/login", M{"code": code}).Get("token").Str}}
}

// visit is one order from first look to last step. Its name is used once in a drill.
func (l *load) visit(diner http.Header, name string, dice *rand.Rand) {
	l.ask(diner, "GET /user/menu")
	var placed promise
	lives := cartLives
	if dice.IntN(5) == 0 {
		diner, lives = l.logIn("bargain hunter "+name), flashLives
		placed = l.win(diner)
	} else {
		placed = l.order(diner, name)
	}
	l.note(func() { l.writes, l.orders = l.writes+1, l.orders+1 })
	for _, s := range lives[dice.IntN(len(lives))] {
		l.take(s, diner, &placed)
	}
	l.ask(diner, fmt.Sprint("GET /user/order/orderDetail/", placed.ID))
	l.promises.add(placed)
}

func (l *load) order(diner http.Header, key string) promise {
	for l.going() { // Adding twice would add two, so a diner in doubt starts afresh.
		if reply, final := l.try(diner, "POST /user/shoppingCart/add", M{"dishId": l.dish, "number": 2}); final {
			l.expect(reply, "adding to the cart")
			break
		}
		l.ask(diner, "DELETE /user/shoppingCart/clean")
	}
	l.note(func() { l.writes++ })
	keyed := diner.Clone()
	keyed.Set("Idempotency-Key", key)
	made := l.ask(keyed, "POST /user/order/submit", M{"mode": "pickup", "expectedAmount": cartTotal})
	return promise{ID: made.Get("id").Int(), Number: made.Get("orderNumber").Str}
}

func (l *load) win(diner http.Header) promise {
	sale := fmt.Sprint("/user/seckill/", l.sale)
	buy := "POST " + sale + "/" + l.ask(diner, "POST "+sale+"/exposer").Get("path").Str + "/execution"
	result := l.ask(diner, buy)
	for giveUp := time.Now().Add(2 * time.Minute); result.Get("state").Str != "won" && l.going(); {
		assert.True(l.t, time.Now().Before(giveUp) && result.Get("state").Str != "lost", "a flash-sale entry stays at %s", result)
		time.Sleep(20 * time.Millisecond)
		if result = l.ask(diner, "GET "+sale+"/result"); result.Get("state").Str == "none" {
			result = l.ask(diner, buy)
		}
	}
	return promise{ID: result.Get("orderId").Int(), Number: result.Get("orderNumber").Str}
}

// take counts a step as acknowledged also when a repeat is told that it has been done.
func (l *load) take(s step, caller http.Header, p *promise) {
	if s.byStaff {
		caller = l.staff
	}
	body := M{"id": p.ID, "orderNumber": p.Number}
	maps.Copy(body, s.more)
	reply, repeated := l.insist(caller, strings.Replace(s.operation, "{id}", fmt.Sprint(p.ID), 1), body)
	if repeated && slices.Contains([]string{"order.wrong_state", "order.already_paid"}, reply.Get("error").Str) {
		l.note(func() { l.doneAnyway++ })
	} else {
		l.expect(reply, s.operation)
	}
	l.note(func() { l.writes++ })
	p.Timeline, p.Payments, p.Refunds = strings.TrimSpace(p.Timeline+" "+s.action), p.Payments+s.payments, p.Refunds+s.refunds
}
