package api_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/audit"
	"kaifan/internal/platform/db"
	"kaifan/internal/testkit/apitest"
)

func TestEveryAuditRuleCanFail(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, diner, dish := shop.Owner, shop.Diner("alice"), shop.Owner.AddDish("面", 10, M{"dailyStock": 50})
		owner.Advance(diner.Pay(diner.Order(dish), online), 5)
		cancelled := diner.Pay(diner.Order(dish), online)
		diner.OK(cancelled.Path("PUT /user/order/cancel/%d"))
		awaits(t, shop, cancelled, "refunds.0.state", "done")
		diner.Order(dish)
		owner.OK("POST /admin/seckill", M{"dishId": dish, "price": 1, "stock": 1, "beginTime": shop.Time(0), "endTime": shop.Time(time.Hour)})
		shop.Audit()

		_, err := shop.App.DB.Exec(t.Context(), `INSERT INTO bills (id, bill_day, begin_time, end_time, payments, gross, refunds, fees, net, differences, settlement, failure, final, check_time)
			VALUES (1, '2027-01-31', 0, ?, 0, 0, 0, 0, 0, '[]', '', '', TRUE, 1)`, shop.App.DB.Now().Add(time.Hour))
		require.NoError(t, err)

		const billed = "INSERT INTO bill_lines (is_refund, bill_day, number, amount) "
		// Order 1 is completed, 2 cancelled and refunded, and 3 unpaid.
		damage := map[string]string{
			"lines, packing and delivery": "UPDATE order_lines SET unit_price = 1",
			"exactly its amount":          "UPDATE payments SET amount = amount + 1",
			"went to the kitchen":         "UPDATE orders SET status = 3 WHERE id = 3",
			"sum of its refunds":          "DELETE FROM refunds",
			"keeps no money":              "UPDATE orders SET status = 6 WHERE id = 1",
			"refunds never exceed":        "UPDATE refunds SET amount = amount + 1",
			"has a job":                   "UPDATE refunds SET state = 'pending', id = 99",
			"is being closed":             "UPDATE payments SET state = 'pending'",
			"in the books, for that":      billed + "VALUES (FALSE, '2027-01-31', '123456', 1)",
			"has the amount in the books": billed + "SELECT TRUE, '2027-01-31', number, 1 FROM refunds",
			"of a checked day":            "UPDATE payments SET method = 'wechat'",
			"daily totals":                "UPDATE order_days SET turnover = turnover + 1",
			"daily item counts":           "DELETE FROM item_totals",
			"of longer periods":           "UPDATE item_totals SET quantity = 9 WHERE LENGTH(period) = 7",
			"that searches use":           "UPDATE order_spans SET quantity = quantity + 1",
			"pickup number":               "UPDATE orders SET pickup_number = 1",
			"stock used":                  "UPDATE stock_usage SET used = used + 1",
			"holds no stock":              "UPDATE orders SET status = 6 WHERE id = 3",
			"its wins and what remains":   "UPDATE sales SET sold = 1",
			"live orders never exceed":    "UPDATE orders SET sale_id = 1",
			"one order from a sale":       "UPDATE orders SET sale_id = 1",
			"every win has its order":     "INSERT INTO sale_wins (sale_id, user_id, order_id, released) VALUES (1, 1, 3, FALSE)",
			"order has its win":           "UPDATE orders SET sale_id = 1 WHERE id = 3",
		}
		errUndo := errors.New("undo the damage")
		unbroken := map[string]bool{}
		rules, err := audit.Run(t.Context(), shop.App.DB)
		require.NoError(t, err)
		for _, finding := range rules {
			unbroken[finding.Rule] = true
		}
		for words, statement := range damage {
			require.ErrorIs(t, shop.App.DB.InTx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
				_, err := tx.Exec(ctx, statement)
				require.NoError(t, err)
				findings, err := audit.Run(ctx, tx)
				require.NoError(t, err)
				for _, finding := range findings {
					if strings.Contains(finding.Rule, words) && len(finding.Breaches) > 0 {
						delete(unbroken, finding.Rule)
					}
				}
				return errUndo
			}), errUndo)
		}
		assert.Empty(t, unbroken, "rules that no damage broke")
	})
}
