package seckill_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"kaifan/internal/app"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/platform/ratelimit"
	"kaifan/internal/seckill"
	"kaifan/internal/testkit/apitest"
)

type standing int

const (
	outside standing = iota
	unpaid
	paid
	released
)

// saleModel is all that a sale should amount to: a stock, and where each diner stands.
type saleModel struct {
	stall
	sale      sale
	diners    []*apitest.Client
	stock     int
	standings []standing
	orders    []apitest.Order
}

func TestASaleFollowsItsModel(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		s.Owner.OK("PUT /admin/shop/settings", M{"autoAccept": false, "acceptWithinMinutes": 1440})
		diners := s.diners(12)
		rapid.Check(t, func(t *rapid.T) {
			m := &saleModel{stall: s, diners: diners, standings: make([]standing, len(diners)), orders: make([]apitest.Order, len(diners))}
			m.stock = rapid.IntRange(1, 3).Draw(t, "stock")
			m.sale = s.announce(m.stock, M{"endTime": s.Time(24 * time.Hour)})
			actions := map[string]func(*rapid.T){
				"buy": m.buy, "lose": m.lose, "pay": m.pay, "withdraw": m.withdraw, "expire": m.expire, "restock": m.restock, "": m.check,
			}
			if s.redis != nil {
				actions["lose the gate"] = m.loseGate
			}
			t.Repeat(actions)
			s.Owner.OK(m.sale.at("POST /admin/seckill/%d/stop"))
			s.Audit()
		})
	}, func(config *app.Config) {
		config.PayWithin = 5 * time.Minute
		config.Limits[middleware.LimitAccount] = ratelimit.Rule{Count: 100_000, Window: time.Second}
	})
}

func (m *saleModel) those(standings ...standing) (diners []int) {
	for i, s := range m.standings {
		if slices.Contains(standings, s) {
			diners = append(diners, i)
		}
	}
	return diners
}

func (m *saleModel) free() int { return m.stock - len(m.those(unpaid, paid)) }

func (m *saleModel) pick(t *rapid.T, standings ...standing) int {
	if len(m.those(standings...)) == 0 {
		t.Skip("no such diner")
	}
	return rapid.SampledFrom(m.those(standings...)).Draw(t, "diner")
}

// buy has some diners buy at once, old winners among them, until as many have won as should.
func (m *saleModel) buy(t *rapid.T) {
	buyers := rapid.SliceOfNDistinct(rapid.IntRange(0, len(m.diners)-1), 1, 4, rapid.ID).Draw(t, "buyers")
	newcomers := slices.DeleteFunc(slices.Clone(buyers), func(i int) bool { return m.standings[i] != outside })
	due, wins := min(len(newcomers), m.free()), 0
	apitest.Eventually(m.T, "the free units are sold", func() bool {
		inParallel(len(buyers), func(i int) {
			if _, err := m.execute(m.sale, m.diners[buyers[i]].ID); !errors.Is(err, seckill.ErrSoldOut) {
				assert.NoError(m.T, err)
			}
		})
		for _, i := range buyers {
			if m.sale.outcome(m.diners[i]).Get("state").String() == "won" && m.standings[i] == outside {
				m.standings[i], m.orders[i] = unpaid, m.sale.wonOrder(m.diners[i])
				wins++
			}
		}
		require.NoError(t, m.App.SaleEngine.RebuildGates(t.Context())) // Sooner than the node would.
		return wins >= due
	})
	require.Equal(t, due, wins)
}

// lose sends an entry that cannot become an order.
func (m *saleModel) lose(t *rapid.T) {
	diner := m.diners[m.pick(t, outside)]
	_, err := m.App.SaleEngine.Execute(m.as(diner.ID), seckill.Purchase{SaleID: m.sale.id, AddressID: 999})
	if !errors.Is(err, seckill.ErrSoldOut) {
		require.NoError(t, err)
		require.Equal(t, "order.no_address", m.sale.outcome(diner).Get("reason.error").String())
	}
}

func (m *saleModel) pay(t *rapid.T) {
	i := m.pick(t, unpaid)
	m.diners[i].Pay(m.orders[i], 1)
	m.standings[i] = paid
}

func (m *saleModel) withdraw(t *rapid.T) {
	i := m.pick(t, unpaid, paid)
	m.diners[i].OK(m.orders[i].Path("PUT /user/order/cancel/%d"))
	m.standings[i] = released
}

func (m *saleModel) expire(t *rapid.T) {
	m.Clock.Advance(m.Config.PayWithin)
	require.NoError(t, m.App.Checkout.ExpireUnpaid(t.Context()))
	for _, i := range m.those(unpaid) {
		m.standings[i] = released
	}
}

func (m *saleModel) restock(*rapid.T) {
	m.Owner.OK(m.sale.at("POST /admin/seckill/%d/restock"), M{"add": 1})
	m.stock++
}

// loseGate empties Redis, or leaves a gate that has forgotten its winners and counts wrongly.
func (m *saleModel) loseGate(t *rapid.T) {
	left := rapid.SampledFrom([]string{"flushed", "0", "9"}).Draw(t, "gate")
	if left == "flushed" {
		require.NoError(t, m.redis.Flush())
		return
	}
	require.NoError(t, m.App.SaleEngine.RebuildGates(t.Context()))
	if gate := keyEnding(m.T, m.redis, m.sale.at("{seckill}:%d:gate")); gate != "" {
		command(m.T, m.redis, "HSET", gate, "left", left)
		command(m.T, m.redis, "DEL", keyEnding(m.T, m.redis, m.sale.at("{seckill}:%d:won")))
	}
}

func (m *saleModel) check(t *rapid.T) {
	require.Equal(t, fmt.Sprintf("[%d,%d,%d]", m.stock-m.free(), len(m.those(paid)), m.free()), m.sale.counts())
	wanted, listed := map[int64]string{}, map[int64]string{}
	for _, i := range m.those(unpaid, paid, released) {
		wanted[m.diners[i].ID] = fmt.Sprintf("[%d,%t]", m.orders[i].ID, m.standings[i] == released)
	}
	for _, winner := range m.Owner.OK(m.sale.at("GET /admin/seckill/%d/winners?pageSize=100")).Get("records").Array() {
		listed[winner.Get("userId").Int()] = winner.Get("[orderId,released]").Raw
	}
	require.Equal(t, wanted, listed)
}
