package dayclose

import (
	"context"

	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
)

type kind int

const (
	// moved is a refund, or one or more payments, within the day.
	moved kind = iota + 1
	// movedElsewhen is one outside it, for one of its completed orders.
	movedElsewhen
	// uncollected is one of its completed orders that is not paid.
	uncollected
	// unfinished is an open order of the day or before.
	unfinished
	// reported is the day's turnover.
	reported
)

// fact is one row of what a day's figures are made from.
type fact struct {
	Kind kind `db:"kind"`
	// Count is 1, except for ordinary payments that are added up. One of their orders then stands for all.
	Count int `db:"count"`
	// Amount is negative for a refund.
	Amount  money.Fen      `db:"amount"`
	Method  payment.Method `db:"method"`
	Surplus bool           `db:"surplus"`
	Time    clock.Instant  `db:"time"`
	// Settled is set for a refund that has arrived, and for an order that is paid.
	Settled  bool   `db:"settled"`
	Reason   string `db:"reason"`
	Employee string `db:"employee_name"`

	OrderID      int64         `db:"id"`
	Number       string        `db:"number"`
	Day          clock.Day     `db:"business_day"`
	PickupNumber int           `db:"pickup_number"`
	Status       order.Status  `db:"status"`
	Mode         order.Mode    `db:"mode"`
	Channel      order.Channel `db:"channel"`
}

func (f *fact) subject() Subject {
	return Subject{f.OrderID, f.Number, f.Day, f.PickupNumber, f.Status}
}

const (
	ofOrder   = ", o.id, o.number, o.business_day, o.pickup_number, o.status, o.mode, o.channel"
	ofPayment = ", p.amount, p.method, p.surplus, p.paid_time AS time, 1 AS settled, '' AS reason, p.employee_name" + ofOrder
	ofRefund  = ", 1, -r.amount, p.method, p.surplus, r.create_time, r.state = 'done', r.reason, r.employee_name" + ofOrder
	ofNoMoney = ", 1, o.amount, '', 0, o.order_time, o.pay_status <> 0, '', ''" + ofOrder

	completedThatDay = " WHERE o.business_day = ? AND o.status = 5"

	// paidThatDay adds up the ordinary payments, those for the day's completed orders, and keeps the others apart.
	paidThatDay = `(SELECT COUNT(*) AS count, SUM(p.amount) AS amount, p.method, p.employee_name,
			MAX(p.surplus) AS surplus, MAX(p.paid_time) AS paid_time, MAX(p.order_id) AS order_id
		FROM payments p CROSS JOIN orders o ON o.id = p.order_id WHERE p.paid_time >= ? AND p.paid_time < ? AND p.state = 'done'
		GROUP BY CASE WHEN o.business_day = ? AND o.status = 5 AND NOT p.surplus THEN 0 ELSE p.id END, o.mode, o.channel, p.method, p.employee_name)`
	// paidElsewhen reads two indexes and no row.
	paidElsewhen = `(SELECT p.id FROM orders o CROSS JOIN payments p ON p.order_id = o.id` + completedThatDay + `
		AND p.paid_time` + db.NoIndex + ` NOT BETWEEN ? AND ? - 1)`
)

// factsQuery is one statement, so that it sees one moment while orders flow. Each part starts from
// an index that holds one day, or the open orders; CROSS JOIN makes SQLite keep to that start.
const factsQuery = `
	SELECT 1 AS kind, p.count` + ofPayment + ` FROM ` + paidThatDay + ` p CROSS JOIN orders o ON o.id = p.order_id
	UNION ALL SELECT 1` + ofRefund + ` FROM refunds r CROSS JOIN payments p ON p.id = r.payment_id CROSS JOIN orders o ON o.id = r.order_id
		WHERE r.create_time >= ? AND r.create_time < ?
	UNION ALL SELECT 2, 1` + ofPayment + ` FROM ` + paidElsewhen + ` found CROSS JOIN payments p ON p.id = found.id CROSS JOIN orders o ON o.id = p.order_id
		WHERE p.state = 'done' AND NOT p.surplus
	UNION ALL SELECT 2` + ofRefund + ` FROM orders o CROSS JOIN refunds r ON r.order_id = o.id CROSS JOIN payments p ON p.id = r.payment_id` + completedThatDay + `
		AND r.create_time` + db.NoIndex + ` NOT BETWEEN ? AND ? - 1 AND NOT p.surplus
	UNION ALL SELECT 3` + ofNoMoney + ` FROM orders o` + completedThatDay + ` AND o.pay_status = 0
	UNION ALL SELECT 4` + ofNoMoney + ` FROM orders o WHERE o.status IN (1, 2, 3, 4) AND SUBSTR(o.business_day, 1) <= ?
	UNION ALL SELECT 5, 1, turnover, '', 0, 0, 0, '', '', 0, '', business_day, 0, 0, '', '' FROM order_days WHERE business_day = ?`

func readFacts(ctx context.Context, q db.Querier, p Period) (facts []fact, err error) {
	err = q.Select(ctx, &facts, factsQuery, p.Begin, p.End, p.Day, p.Begin, p.End, p.Day, p.Begin, p.End, p.Day, p.Begin, p.End, p.Day, p.Day, p.Day)
	return facts, err
}

// netMoved is a period's payments less its refunds.
func netMoved(ctx context.Context, q db.Querier, p Period) (net money.Fen, err error) {
	err = q.Get(ctx, &net, `SELECT (SELECT COALESCE(SUM(amount), 0) FROM payments WHERE paid_time >= ? AND paid_time < ? AND state = 'done')
		- (SELECT COALESCE(SUM(amount), 0) FROM refunds WHERE create_time >= ? AND create_time < ?)`, p.Begin, p.End, p.Begin, p.End)
	return net, err
}
