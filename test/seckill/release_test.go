package seckill_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/testkit/apitest"
)

func TestAReleasedUnitIsSoldAgainOnEveryNodeButNotToTheSameDiner(t *testing.T) {
	each(t, twoNodes, func(t *testing.T, s stall) {
		sale, diners := s.open(1), s.diners(4)
		urls := []string{s.URL, s.AnotherNode().URL}
		holder := diners[0]
		order := sale.win(holder)
		for i, release := range []func(){
			func() { s.Clock.Advance(s.Config.PayWithin + time.Second) },
			func() { holder.OK(order.Path("PUT /user/order/cancel/%d")) },
			func() { s.Owner.OK("PUT /admin/order/rejection", M{"id": holder.Pay(order, 1).ID}) },
		} {
			next := diners[i+1]
			for _, url := range urls {
				sale.buy(next.At(url)).Refused(409, "seckill.sold_out")
			}
			release()
			apitest.Eventually(t, "the unit is released", func() bool { return sale.counts() == "[0,0,1]" })

			assert.Equal(t, order, sale.winOnceFree(holder), "the old win is all that its diner gets")
			assert.True(t, sale.result(holder).Get("released").Bool())
			assert.Equal(t, "[0,0,1]", sale.counts())
			holder, order = next, sale.winOnceFree(next.At(urls[(i+1)%2]))
		}
		assert.Equal(t, "[1,0,0]", sale.counts())
	})
}

func TestAfterAcceptanceAUnitReturnsOnlyIfStaffSaySo(t *testing.T) {
	each(t, oneNode, func(t *testing.T, s stall) {
		sale := s.open(2)
		for i, diner := range s.diners(2) {
			order := s.Owner.Advance(diner.Pay(sale.win(diner), 1), 3)
			s.Owner.OK("PUT /admin/order/cancel", M{"id": order.ID, "restock": i == 1})
			assert.Equal(t, "[1,0,1]", sale.counts(), fmt.Sprint("restock: ", i == 1))
		}
	})
}
