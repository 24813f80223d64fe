package dayclose

import (
	"cmp"
	"maps"
	"slices"

	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/money"
)

// tally adds facts up into a day's figures.
type tally struct {
	Figures
	day   clock.Day
	items map[Cause]map[int64]*Item
}

func figuresOf(day clock.Day, facts []fact) Figures {
	slices.SortFunc(facts, func(a, b fact) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.OrderID, b.OrderID)) })
	t := tally{day: day, items: map[Cause]map[int64]*Item{}}
	for i := range facts {
		switch f := &facts[i]; f.Kind {
		case moved:
			t.count(f)
			if cause, apart := t.notTurnover(f); apart {
				t.item(cause, f).move(f.Amount, -f.Amount)
			}
		case movedElsewhen:
			t.item(MovedOtherDay, f).move(f.Amount, f.Amount)
		case uncollected:
			t.item(Uncollected, f).Amount += f.Amount
		case unfinished:
			t.OpenCount++
			t.Open = list(t.Open, OpenOrder{f.subject(), f.Amount, f.Settled})
		case reported:
			t.Turnover = f.Amount
		}
	}
	t.buildBridge()
	return t.Figures
}

// count adds money that moved within the day.
func (t *tally) count(f *fact) {
	t.Total.add(f.Count, f.Amount)
	addTo(&t.ByMethod, string(f.Method), f)
	addTo(&t.ByMode, string(f.Mode), f)
	addTo(&t.ByChannel, string(f.Channel), f)
	if f.Method == payment.Cash {
		t.Cash.add(f.Count, f.Amount)
		addTo(&t.ByEmployee, f.Employee, f)
	}
	if f.Amount < 0 {
		t.Refunds = list(t.Refunds, Refund{f.subject(), f.Time, f.Method, -f.Amount, !f.Settled, f.Reason, f.Employee})
		if !f.Settled {
			t.RefundsOwed -= f.Amount
		}
	}
}

// notTurnover says why money that moved within the day is no part of its turnover, if it is not.
func (t *tally) notTurnover(f *fact) (cause Cause, apart bool) {
	switch {
	case f.Surplus:
		return Surplus, true
	case f.Day != t.day:
		return OtherDaysOrder, true
	case f.Status == order.Cancelled:
		return Cancelled, true
	}
	return StillOpen, f.Status != order.Completed
}

func (t *tally) item(cause Cause, f *fact) *Item {
	if t.items[cause] == nil {
		t.items[cause] = map[int64]*Item{}
	}
	if t.items[cause][f.OrderID] == nil {
		t.items[cause][f.OrderID] = &Item{Subject: f.subject()}
	}
	return t.items[cause][f.OrderID]
}

// move notes a payment or refund, and what it adds to the bridge.
func (it *Item) move(amount, adds money.Fen) {
	it.Received, it.Refunded, it.Amount = it.Received+max(amount, 0), it.Refunded+max(-amount, 0), it.Amount+adds
}

func (t *tally) buildBridge() {
	t.Unexplained = t.Turnover - t.Total.Net
	for _, listed := range Cause("").Enum() {
		cause := listed.(Cause)
		items := t.items[cause]
		step := Step{Cause: cause, Orders: len(items)}
		for _, id := range slices.Sorted(maps.Keys(items)) {
			step.Amount, step.Items = step.Amount+items[id].Amount, list(step.Items, *items[id])
		}
		t.Bridge, t.Unexplained = append(t.Bridge, step), t.Unexplained-step.Amount
	}
}

// addTo adds to the part with a key, keeping the parts in the order of their keys.
func addTo(parts *[]Part, key string, f *fact) {
	at, found := slices.BinarySearchFunc(*parts, key, func(part Part, key string) int { return cmp.Compare(part.Key, key) })
	if !found {
		*parts = slices.Insert(*parts, at, Part{Key: key})
	}
	(*parts)[at].add(f.Count, f.Amount)
}

func list[T any](listed []T, next T) []T {
	if len(listed) == MaxListed {
		return listed
	}
	return append(listed, next)
}
