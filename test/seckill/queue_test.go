package seckill_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/platform/db"
	"kaifan/internal/seckill"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/servers"
)

func TestQueuedComesAtOnceAndEachDinerIsThenToldTheirOwnOutcome(t *testing.T) {
	t.Parallel()
	s := gatedStall(t)
	sale, diners, other := s.open(3), s.diners(4), s.AnotherNode()
	sockets := []apitest.Socket{diners[0].Socket(), diners[1].At(other.URL).Socket()}
	resume := sale.stallWriters(s.App.DB)
	for i, body := range []M{{}, {"addressBookId": 999}, {}} {
		assert.Equal(t, "queued", sale.buy(diners[i], body).Data().Get("state").String())
		assert.Equal(t, "queued", sale.result(diners[i].At(other.URL)).Get("state").String())
	}
	sale.buy(diners[3]).Refused(409, "seckill.sold_out")

	resume()
	for i, state := range []string{"won", "lost"} {
		assert.JSONEq(t, sale.at(`{"type":4,"saleId":%d}`), sockets[i].Next().Raw)
		assert.Equal(t, state, sale.result(diners[i]).Get("state").String(), "the result is there when the push comes")
	}
	sale.wonOrder(diners[2])
	sale.winOnceFree(diners[3])
}

func TestAnEntryMadeInTimeCountsAfterTheEnd(t *testing.T) {
	t.Parallel()
	s := gatedStall(t)
	sale, diners := s.open(2), s.diners(2)
	s.Clock.Advance(59 * time.Minute)
	resume := sale.stallWriters(s.App.DB)
	for _, diner := range diners {
		sale.buy(diner).Data()
	}
	s.Clock.Advance(time.Minute)
	resume()
	for _, diner := range diners {
		sale.wonOrder(diner)
	}
}

func TestADeadConsumersEntriesAreTakenOver(t *testing.T) {
	t.Parallel()
	s := gatedStall(t)
	sale, diners := s.open(2), s.diners(2)
	resume := sale.stallWriters(s.App.DB)
	sale.buy(diners[0]).Data()
	stream := streamKey(t, s.redis)
	apitest.Eventually(t, "the node's reader is busy with the first entry", func() bool {
		pending, err := s.redis.Do("XPENDING", stream, "writers")
		return err == nil && pending.([]any)[0] == int64(1)
	})
	sale.buy(diners[1]).Data()
	require.NotEmpty(t, command(t, s.redis, "XREADGROUP", "GROUP", "writers", "dead", "STREAMS", stream, ">"))

	resume()
	sale.wonOrder(diners[1])
	apitest.Eventually(t, "the queue is empty", func() bool { return command(t, s.redis, "XLEN", stream) == int64(0) })
}

func TestAFullQueueSaysBusy(t *testing.T) {
	t.Parallel()
	s := gatedStall(t)
	sale, diners := s.open(2*seckill.MaxQueued), s.diners(3)
	resume := sale.stallWriters(s.App.DB)
	sale.buy(diners[0]).Data()
	// These places have no entries behind them, so the test also needs the gate to drop them by itself.
	queued := keyEnding(t, s.redis, sale.at("{seckill}:%d:queued"))
	var places []any
	for i := range seckill.MaxQueued - 2 {
		places = append(places, -i, "")
	}
	for some := range slices.Chunk(places, 2000) { // One long command would look like an outage.
		command(t, s.redis, append([]any{"HSET", queued}, some...)...)
	}
	sale.buy(diners[1]).Data()
	assert.NotEmpty(t, sale.buy(diners[2]).Refused(503, "seckill.busy").Header.Get("Retry-After"))
	assert.Equal(t, "queued", sale.buy(diners[1]).Data().Get("state").String())

	resume()
	apitest.Eventually(t, "nobody is queued", func() bool { return command(t, s.redis, "HLEN", queued) == int64(0) })
	sale.win(diners[2])
	assert.Equal(t, fmt.Sprintf("[3,0,%d]", 2*seckill.MaxQueued-3), sale.counts())
}

func TestManyWinnersCostAsManyStatementsAsOneAndABadEntryHarmsNone(t *testing.T) {
	each(t, []string{"embedded", "mysql"}, func(t *testing.T, s stall) {
		statements := func(winners int) (count int) {
			sale := s.open(winners)
			entries := make([]seckill.Entry, winners+1)
			for i := range entries {
				entries[i] = seckill.Entry{SaleID: sale.id, DinerID: int64(i + 1), Time: s.App.DB.Now()}
			}
			entries[0].AddressID = 999
			refusals := s.App.Checkout.PlaceWins(db.Observe(t.Context(), func(string) { count++ }), entries)
			require.Error(t, refusals[0])
			require.NoError(t, errors.Join(refusals[1:]...))
			assert.Equal(t, fmt.Sprintf("[%d,0,0]", winners), sale.counts())
			return count
		}
		statements(1) // Loads the menu and the settings.
		assert.Equal(t, statements(1), statements(100))
	})
}

func TestSoldOutIsAnsweredWithoutRedisOrSQL(t *testing.T) {
	t.Parallel()
	s := gatedStall(t)
	sale, diners := s.open(1), s.diners(2)
	sale.win(diners[0])
	path, queries := sale.path(diners[1]), 0
	ctx := db.Observe(s.as(diners[1].ID), func(string) { queries++ })
	apitest.Eventually(t, "the flag answers while Redis is frozen", func() bool {
		if _, err := s.execute(sale, diners[1].ID); !errors.Is(err, seckill.ErrSoldOut) {
			return false
		}
		require.NoError(t, s.redis.Freeze())
		defer func() { require.NoError(t, s.redis.Thaw()) }()
		return errors.Is(s.App.SaleEngine.Screen(ctx, sale.id, path), seckill.ErrSoldOut)
	})
	assert.Zero(t, queries)
}

func TestAWrongGateIsRebuiltAndNeverOversells(t *testing.T) {
	t.Parallel()
	s := gatedStall(t)
	sale, diners := s.open(3), s.diners(8)
	gate := keyEnding(t, s.redis, sale.at("{seckill}:%d:gate"))
	command(t, s.redis, "HSET", gate, "left", 0)
	sale.winOnceFree(diners[0])

	resume := sale.stallWriters(s.App.DB)
	sale.buy(diners[1]).Data()
	command(t, s.redis, "HSET", gate, "left", 50)
	for _, diner := range diners[2:] {
		sale.buy(diner).Data()
	}
	resume()
	var outcomes []string
	for _, diner := range diners[1:] {
		outcomes = append(outcomes, sale.outcome(diner).Get("[state,reason.error]").Raw)
	}
	assert.ElementsMatch(t, append(slices.Repeat([]string{`["lost","seckill.sold_out"]`}, 5), `["won"]`, `["won"]`), outcomes)
	apitest.Eventually(t, "the gate is shut", func() bool { return command(t, s.redis, "HGET", gate, "left") == "0" })
}

func TestASaleOnARedisCluster(t *testing.T) {
	t.Parallel()
	cluster := servers.NewRedisCluster(t)
	s := newStall(t, app.Storage{MySQL: servers.MySQLDSN(t)}, nil, []apitest.Option{func(config *app.Config) { config.Redis = cluster.URL() }})
	sale, diners := s.announce(5), s.diners(20)
	apitest.Eventually(t, "a master has the gate", func() bool {
		return slices.ContainsFunc(cluster.Masters, func(master *servers.Redis) bool { return keyEnding(t, master, ":gate") != "" })
	})
	urls, executions := []string{s.URL, s.AnotherNode().URL}, make([]string, len(diners))
	for i, diner := range diners {
		executions[i] = sale.execution(sale.path(diner))
	}
	var refused *apitest.Client
	var orders []apitest.Order
	for i, reply := range apitest.Together(len(diners), func(i int) apitest.Reply { return diners[i].At(urls[i%2]).Do(executions[i]) }) {
		if reply.Succeeded() {
			assert.Equal(t, "queued", reply.Get("data.state").String())
			orders = append(orders, sale.wonOrder(diners[i]))
		} else {
			reply.Refused(409, "seckill.sold_out")
			refused = diners[i]
		}
	}
	require.Len(t, orders, 5)
	s.Owner.OK("PUT /admin/order/cancel", M{"id": orders[0].ID})
	sale.winOnceFree(refused)
	assert.Equal(t, "[5,0,0]", sale.counts())
}
