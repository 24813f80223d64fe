package api_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"kaifan/internal/testkit/apitest"
)

const closeDay = "POST /admin/close"

// sheetOf opens a downloaded workbook, and returns its rows as a spreadsheet shows them. No cell may be a formula.
func sheetOf(t *testing.T, file []byte) [][]string {
	t.Helper()
	book, err := excelize.OpenReader(bytes.NewReader(file))
	require.NoError(t, err)
	defer func() { assert.NoError(t, book.Close()) }()
	rows, err := book.GetRows(book.GetSheetName(0))
	require.NoError(t, err)
	for r, row := range rows {
		for c := range row {
			cell, _ := excelize.CoordinatesToCellName(c+1, r+1)
			formula, err := book.GetCellFormula(book.GetSheetName(0), cell)
			require.NoError(t, err)
			require.Empty(t, formula, cell)
		}
	}
	return rows
}

func TestACloseIsASnapshotAndClosingAgainAddsARevision(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, clerk, diner := shop.Owner, shop.Owner.Hire("clerk"), shop.Diner("alice")
		dish, day := owner.AddDish("面", 10), shop.Time(0)[:10]
		cash := basket(dish, M{"cashTaken": true})
		clerk.Advance(diner.Pay(diner.Order(dish), online), 5)
		open, undone := rungUp(clerk, cash), rungUp(clerk, cash)
		owner.OK("PUT /admin/order/cancel", M{"id": undone.ID, "cancelReason": "=1+1"})
		has(t, owner.OK("GET /admin/close/day/"+day), M{
			"beginTime": day + " 00:00:00", "closes": L{}, "previous": nil, "figures.turnover": 11,
			"figures.byMethod.#.[key,payments,received,refunds,refunded,net]": L{L{"cash", 2, 22, 1, 11, 11}, L{"demo", 1, 11, 0, 0, 11}},
			"figures.cashByEmployee.#.[key,net]":                              L{L{"clerk", 22}, L{"店主", -11}},
			"figures.refunds.#.[orderId,method,amount,owed]":                  L{L{undone.ID, "cash", 11, false}},
			"figures.openOrders.#.[orderId,paid]":                             L{L{open.ID, true}},
			"figures.bridge.1.items.#.[orderId,received,refunded,amount]":     L{L{undone.ID, 11, 11, 0}},
		})

		count := M{"day": day, "openingFloat": "２００", "cashCounted": 210.5, "cashExpected": 211, "note": "=找错了"}
		clerk.Do(closeDay, count).Refused(403, "auth.forbidden")
		blames(t, owner.Do(closeDay, M{"day": day}), "cashCounted")
		owner.Do(closeDay, M{"day": shop.Time(24 * time.Hour)[:10], "cashCounted": 0}).Refused(422, "close.not_begun")
		owner.Do(closeDay, M{"day": day, "cashCounted": 0, "cashExpected": 22}).Refused(409, "close.cash_changed")
		assert.Equal(t, map[string]int{"ok": 1, "close.overtaken": 4}, outcomes(apitest.Together(5, func(int) Reply { return owner.Do(closeDay, count) })))
		id := owner.OK("GET /admin/close/page").Get("records.0.id").Int()
		stored := owner.OK(at("GET /admin/close/", id))
		has(t, stored, M{"revision": 1, "net": 22, "turnover": 11, "cashExpected": 211, "cashOver": -0.5, "employeeId": owner.ID})
		has(t, owner.OK("GET /admin/audit/page?action=day.close"), M{"records.#.subject": L{day}})

		rows := sheetOf(t, owner.With("Accept-Language", "en").Do(at("GET /admin/close/", id)+"/export").Body)
		assert.Subset(t, rows, [][]string{
			{"", "Cash expected", "211.00", "Cash counted", "210.50", "Over or short", "-0.50"}, {"", "=找错了"},
			{"", "Counter", "2", "22.00", "1", "11.00", "11.00"}, {"", "Not yet completed", "-11.00"}, {"", "Turnover", "11.00"},
			{"", open.Number, day + " #2", "Preparing", "Paid", "11.00"},
		})

		rungUp(clerk, cash)
		shop.Clock.Advance(24 * time.Hour)
		assert.Equal(t, stored.Raw, owner.OK(at("GET /admin/close/", id)).Raw)
		next := "GET /admin/close/day/" + shop.Time(0)[:10]
		has(t, owner.OK(next), M{"previous.[id,movedSince]": L{id, 11}, "figures.total.net": 0, "figures.openCount": 2})
		owner.OK(closeDay, M{"day": day, "openingFloat": 200, "cashCounted": 222, "replaces": 1})
		has(t, owner.OK("GET /admin/close/day/"+day), M{"closes.#.[revision,net,cashOver]": L{L{2, 33, 0}, L{1, 22, -0.5}}})
		has(t, owner.OK("GET /admin/close/page"), M{"total": 1, "records.#.revision": L{2}})
		has(t, owner.OK(next), M{"previous.movedSince": 0})
	})
}

func TestMovingTheCutOffCountsNoMoneyTwiceAndSkipsNone(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, first, second := shop.Owner, shop.Time(0)[:10], shop.Time(24 * time.Hour)[:10]
		shop.Clock.Advance(14 * time.Hour)
		owner.OK(closeDay, M{"day": first, "cashCounted": 0})
		rungUp(owner, basket(owner.AddDish("面", 10), M{"cashTaken": true})) // At 02:00.
		owner.OK("PUT /admin/shop/settings", M{"dayCutoff": "04:00"})
		shop.Clock.Advance(10 * time.Hour)
		has(t, owner.OK(closeDay, M{"day": second, "cashCounted": 11}), M{"beginTime": second + " 00:00:00", "net": 11, "figures.unexplained": 0})
		has(t, owner.OK("GET /admin/close/day/"+first), M{"endTime": second + " 00:00:00", "figures.total.net": 0})
	})
}

func TestDamagedTotalsShowAsUnexplained(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		rungUp(shop.Owner, basket(shop.Owner.AddDish("面", 10)))
		for _, damage := range [][2]int{{1, 1}, {-1, 0}} {
			_, err := shop.App.DB.Exec(t.Context(), "UPDATE order_days SET turnover = turnover + ?", damage[0])
			require.NoError(t, err)
			assert.Equal(t, damage[1], fen(shop.Owner.OK("GET /admin/close/day/"+shop.Time(0)[:10]).Get("figures.unexplained")))
		}
	})
}
