package order

import (
	"context"
	"maps"
	"slices"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
)

// Totals counts orders by status. They change in each order's own transaction, so they are exact.
type Totals struct {
	// Placed also numbers a day's orders for pickup.
	Placed     int       `db:"placed"`
	Unpaid     int       `db:"unpaid"`
	Waiting    int       `db:"waiting"`
	Accepted   int       `db:"accepted"`
	Dispatched int       `db:"dispatched"`
	Completed  int       `db:"completed"`
	Cancelled  int       `db:"cancelled"`
	Turnover   money.Fen `db:"turnover"`
}

// of points to the count of a status, or with 0 of all.
func (t *Totals) of(status Status) *int {
	return [...]*int{&t.Placed, &t.Unpaid, &t.Waiting, &t.Accepted, &t.Dispatched, &t.Completed, &t.Cancelled}[status]
}

type dayTotals struct {
	Day clock.Day `db:"business_day"`
	Totals
}

// itemTotal is how many of an item a period's completed orders held.
type itemTotal struct {
	Period   clock.Period `db:"period"`
	Name     string       `db:"name"`
	Quantity int          `db:"quantity"`
}

var (
	days       = db.NewTable[dayTotals]("order_days", nil)
	itemTotals = db.NewTable[itemTotal]("item_totals", nil)
)

// tally gathers changes to one day's totals.
type tally struct {
	Totals
	items map[string]int
}

// move counts an order that was in status from, or with 0 is new.
func (t *tally) move(o *Order, from Status) {
	if from == 0 {
		t.Placed++
	} else {
		*t.of(from)--
	}
	*t.of(o.Status)++
	t.Turnover += o.Turnover() - o.counted
	o.counted = o.Turnover()
	if (from == Completed) == (o.Status == Completed) {
		return
	}
	sign := 1
	if from == Completed {
		sign = -1
	}
	if t.items == nil {
		t.items = map[string]int{}
	}
	for _, line := range o.Lines {
		t.items[line.Name] += sign * line.Quantity
	}
}

func (t *tally) write(ctx context.Context, tx *db.Tx, day clock.Day) error {
	if t.Totals == (Totals{}) {
		return nil
	}
	if err := days.Add(ctx, tx, []dayTotals{{day, t.Totals}}, "business_day"); err != nil {
		return err
	}
	return t.writeItems(ctx, tx, day)
}

func (t *tally) writeItems(ctx context.Context, tx *db.Tx, day clock.Day) error {
	var rows []itemTotal
	for _, period := range day.Periods() {
		for _, name := range slices.Sorted(maps.Keys(t.items)) {
			rows = append(rows, itemTotal{period, name, t.items[name]})
		}
	}
	return itemTotals.Add(ctx, tx, rows, "period", "name")
}

func recount(ctx context.Context, tx *db.Tx, o *Order, from Status) error {
	var change tally
	change.move(o, from)
	if err := change.write(ctx, tx, o.BusinessDay); err != nil {
		return err
	}
	moved := spanChanges{}
	moved.add(o, from, -1)
	moved.add(o, o.Status, 1)
	return moved.write(ctx, tx)
}

// countNew adds new orders to their days' totals, which gives them their pickup numbers.
func countNew(ctx context.Context, tx *db.Tx, batch []*Order) error {
	byDay, added := map[clock.Day][]*Order{}, spanChanges{}
	for _, o := range batch {
		added.add(o, o.Status, 1)
		byDay[o.BusinessDay] = append(byDay[o.BusinessDay], o)
	}
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		var change tally
		for _, o := range byDay[day] {
			change.move(o, 0)
		}
		first, err := days.Number(ctx, tx, dayTotals{day, change.Totals}, "placed", change.Placed, "business_day")
		if err != nil {
			return err
		}
		for i, o := range byDay[day] {
			o.PickupNumber = int(first) + i
		}
		if err := change.writeItems(ctx, tx, day); err != nil {
			return err
		}
	}
	return added.write(ctx, tx)
}

// Totals counts all orders that there have ever been. Every console asks after every change, so
// those who wait together share one query, sent after the last of them asked.
func (s *Service) Totals() (Totals, error) {
	read := s.totals.Do(totalsRead{})
	return read.Totals, read.err
}

type totalsRead struct {
	Totals
	err error
}

func (s *Service) readTotals(waiting []totalsRead) {
	var read totalsRead
	read.err = s.db.Get(context.Background(), &read.Totals, `SELECT COALESCE(SUM(placed), 0) AS placed, COALESCE(SUM(unpaid), 0) AS unpaid,
		COALESCE(SUM(waiting), 0) AS waiting, COALESCE(SUM(accepted), 0) AS accepted, COALESCE(SUM(dispatched), 0) AS dispatched,
		COALESCE(SUM(completed), 0) AS completed, COALESCE(SUM(cancelled), 0) AS cancelled, COALESCE(SUM(turnover), 0) AS turnover
		FROM order_days`)
	for i := range waiting {
		waiting[i] = read
	}
}
