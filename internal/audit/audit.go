// Package audit checks that money and stock add up. It may read any table and writes none. Each
// check is one statement, so it sees one moment even while orders flow.
package audit

import (
	"context"
	"fmt"

	"kaifan/internal/platform/db"
)

const examples = 10

// Finding is one rule and what breaks it.
type Finding struct {
	Rule string
	// Breaches names up to ten orders, days or sales. It is empty when the rule holds.
	Breaches []string
}

// check selects, as its one column, whatever breaks the rule.
type check struct{ rule, breaches string }

const (
	settledFor  = "(SELECT COALESCE(SUM(amount), 0) FROM payments WHERE order_id = o.id AND state = 'done' AND NOT surplus)"
	refundedFor = `(SELECT COALESCE(SUM(r.amount), 0) FROM refunds r JOIN payments p ON p.id = r.payment_id
		WHERE r.order_id = o.id AND NOT p.surplus)`
	refundedOf = "(SELECT COALESCE(SUM(amount), 0) FROM refunds WHERE order_id = p.order_id AND payment_id = p.id)"
	unsettled  = " AND l.bill_day NOT IN (SELECT bill_day FROM bills WHERE settlement <> '')"
	liveWins   = "(SELECT COUNT(*) FROM sale_wins WHERE sale_id = s.id AND NOT released)"
)

var checks = []check{
	{"an order's amount is its lines, packing and delivery", `SELECT number FROM orders o WHERE amount <> pack_amount + delivery_fee +
		COALESCE((SELECT SUM(unit_price * quantity) FROM order_lines WHERE order_id = o.id), -1)`},
	{"a paid order has taken exactly its amount, and an unpaid one nothing",
		"SELECT number FROM orders o WHERE " + settledFor + " <> CASE pay_status WHEN 0 THEN 0 ELSE amount END"},
	{"an order that went to the kitchen unpaid is to be paid on handover",
		"SELECT number FROM orders WHERE status IN (2, 3, 4, 5) AND pay_status = 0 AND pay_method <> 3"},
	{"an order's refunded amount is the sum of its refunds", "SELECT number FROM orders o WHERE refunded_amount <> " + refundedFor},
	{"a cancelled order keeps no money", "SELECT number FROM orders WHERE status = 6 AND pay_status <> 0 AND refunded_amount <> amount"},
	{"refunds never exceed their payment, and a surplus payment is refunded whole",
		"SELECT number FROM payments p WHERE " + refundedOf + " NOT BETWEEN surplus * amount AND (state = 'done') * amount"},
	{"a pending refund has a job", `SELECT number FROM refunds r WHERE state = 'pending'
		AND NOT EXISTS (SELECT 1 FROM jobs WHERE kind = 'payment.refund' AND subject = r.id)`},
	{"an open payment of an order that no longer awaits it is being closed", `SELECT p.number FROM payments p JOIN orders o ON o.id = p.order_id
		WHERE p.state = 'pending' AND o.status <> 1 AND NOT EXISTS (SELECT 1 FROM jobs WHERE kind = 'payment.close' AND subject = p.id)`},
	{"a payment on the provider's bill is in the books, for that amount", `SELECT number FROM bill_lines l WHERE NOT is_refund
		AND NOT EXISTS (SELECT 1 FROM payments WHERE number = l.number AND state = 'done' AND amount = l.amount)` + unsettled},
	{"a refund on the provider's bill has the amount in the books",
		"SELECT l.number FROM bill_lines l JOIN refunds r ON r.number = l.number WHERE l.is_refund AND l.amount <> r.amount" + unsettled},
	{"an online payment of a checked day is on the provider's bill", `SELECT p.number FROM bills b
		JOIN payments p ON p.paid_time >= b.begin_time AND p.paid_time < b.end_time WHERE b.failure = '' AND b.settlement = '' AND p.method = 'wechat'
		AND NOT EXISTS (SELECT 1 FROM bill_lines WHERE number = p.number AND NOT is_refund)`},
	{"the daily totals are those of the orders", `SELECT business_day FROM (
		SELECT business_day, placed, unpaid, waiting, accepted, dispatched, completed, cancelled, turnover FROM order_days UNION ALL
		SELECT business_day, -COUNT(*), -SUM(status = 1), -SUM(status = 2), -SUM(status = 3), -SUM(status = 4), -SUM(status = 5), -SUM(status = 6),
			SUM((status = 5) * (refunded_amount - amount)) FROM orders GROUP BY business_day) both_sides
		GROUP BY business_day HAVING SUM(placed) <> 0 OR SUM(unpaid) <> 0 OR SUM(waiting) <> 0 OR SUM(accepted) <> 0
			OR SUM(dispatched) <> 0 OR SUM(completed) <> 0 OR SUM(cancelled) <> 0 OR SUM(turnover) <> 0`},
	{"the daily item counts are those of the completed orders", `SELECT period FROM (
		SELECT period, name, quantity FROM item_totals WHERE LENGTH(period) = 10 UNION ALL
		SELECT o.business_day, l.name, -SUM(l.quantity) FROM orders o JOIN order_lines l ON l.order_id = o.id WHERE o.status` + db.NoIndex + ` = 5
			GROUP BY o.business_day, l.name) both_sides
		GROUP BY period, name HAVING SUM(quantity) <> 0`},
	{"the item counts of longer periods are those of their days", `SELECT period FROM (
		SELECT period, name, quantity FROM item_totals WHERE LENGTH(period) < 10 UNION ALL
		SELECT SUBSTR(period, 1, CASE LENGTH(period) WHEN 10 THEN 9 ELSE 7 END), name, -quantity FROM item_totals WHERE LENGTH(period) > 7) both_sides
		GROUP BY period, name HAVING SUM(quantity) <> 0`},
	{"the counts that searches use are those of the orders", `SELECT span FROM (
		SELECT status, span, mode, channel, quantity FROM order_spans UNION ALL
		SELECT status, order_time - order_time % 86400000, mode, channel, -COUNT(*) FROM orders GROUP BY 1, 2, 3, 4) both_sides
		GROUP BY status, span, mode, channel HAVING SUM(quantity) <> 0`},
	{"a pickup number is used once a day", "SELECT business_day FROM orders GROUP BY business_day HAVING COUNT(DISTINCT pickup_number) < COUNT(*)"},
	{"the stock used is the stock held", `SELECT resource FROM (
		SELECT business_day, resource, used FROM stock_usage UNION ALL SELECT business_day, resource, -units FROM stock_holds) both_sides
		GROUP BY business_day, resource HAVING SUM(used) <> 0`},
	{"an order cancelled before acceptance holds no stock", `SELECT o.number FROM stock_holds h JOIN orders o ON o.number = h.holder
		WHERE o.status = 6 AND NOT EXISTS (SELECT 1 FROM order_events WHERE order_id = o.id AND action = 'accepted')`},
	{"a sale's stock is its wins and what remains", "SELECT id FROM sales s WHERE sold > stock OR sold <> " + liveWins},
	{"a sale's live orders never exceed its stock", `SELECT s.id FROM sales s JOIN orders o ON o.sale_id = s.id WHERE o.status <> 6
		GROUP BY s.id HAVING COUNT(*) > MAX(s.stock)`},
	{"a diner has one order from a sale", "SELECT sale_id FROM orders WHERE sale_id <> 0 GROUP BY sale_id, user_id HAVING COUNT(*) > 1"},
	{"every win has its order, and only a cancelled one is released", `SELECT w.sale_id FROM sale_wins w WHERE NOT EXISTS (
		SELECT 1 FROM orders o WHERE o.id = w.order_id AND o.sale_id = w.sale_id AND o.user_id = w.user_id AND (o.status = 6 OR NOT w.released))`},
	{"every flash-sale order has its win", `SELECT number FROM orders o WHERE sale_id <> 0 AND NOT EXISTS (
		SELECT 1 FROM sale_wins WHERE sale_id = o.sale_id AND user_id = o.user_id AND order_id = o.id)`},
}

// Run applies every check. On a large shop, give ctx a deadline of its own.
func Run(ctx context.Context, q db.Querier) ([]Finding, error) {
	findings := make([]Finding, len(checks))
	for i, c := range checks {
		findings[i].Rule = c.rule
		if err := q.Select(ctx, &findings[i].Breaches, c.breaches+" LIMIT ?", examples); err != nil {
			return nil, fmt.Errorf("check that %s: %w", c.rule, err)
		}
	}
	return findings, nil
}
