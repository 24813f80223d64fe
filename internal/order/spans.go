package order

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/page"
)

// spanLength cuts time into spans that no change of the shop's zone or hours moves.
const spanLength clock.Instant = 24 * 60 * 60 * 1000

// spanKey is all that a search without a number, phone or diner can ask of an order.
type spanKey struct {
	Status  Status        `db:"status"`
	Start   clock.Instant `db:"span"`
	Mode    Mode          `db:"mode"`
	Channel Channel       `db:"channel"`
}

func (k spanKey) compare(other spanKey) int {
	return cmp.Or(cmp.Compare(k.Status, other.Status), cmp.Compare(k.Start, other.Start), cmp.Compare(k.Mode, other.Mode), cmp.Compare(k.Channel, other.Channel))
}

type span struct {
	spanKey
	Quantity int `db:"quantity"`
}

var spans = db.NewTable[span]("order_spans", nil)

// spanChanges gathers what is to be added to the counts.
type spanChanges map[spanKey]int

func (c spanChanges) add(o *Order, status Status, quantity int) {
	c[spanKey{status, o.OrderTime - o.OrderTime%spanLength, o.Mode, o.Channel}] += quantity
}

func (c spanChanges) write(ctx context.Context, tx *db.Tx) error {
	var rows []span
	for _, key := range slices.SortedFunc(maps.Keys(c), spanKey.compare) {
		if c[key] != 0 {
			rows = append(rows, span{key, c[key]})
		}
	}
	return spans.Add(ctx, tx, rows, "status", "span", "mode", "channel")
}

// stretch is a run of time, and how many of the orders placed in it pass a filter.
type stretch struct {
	From     clock.Instant `db:"span"`
	Until    clock.Instant
	Quantity int `db:"quantity"`
}

func (s stretch) within(filter db.Filter) db.Filter {
	return filter.With("order_time >= ? AND order_time < ?", s.From, s.Until)
}

// countSpans counts, newest first, the orders of each span that were placed from begin until end.
func (s *Service) countSpans(ctx context.Context, filter db.Filter, begin, end clock.Instant) (counted []stretch, err error) {
	overlapping := filter.With("span > ? AND span < ? AND quantity > 0", begin-spanLength, end)
	err = s.db.Select(ctx, &counted, "SELECT span, SUM(quantity) AS quantity FROM order_spans WHERE "+overlapping.SQL()+" GROUP BY span", overlapping.Args...)
	slices.SortFunc(counted, func(a, b stretch) int { return cmp.Compare(b.From, a.From) })
	for i := 0; i < len(counted) && err == nil; i++ {
		one := &counted[i]
		if one.From, one.Until = max(begin, one.From), min(end, one.From+spanLength); one.Until-one.From < spanLength {
			one.Quantity, err = orders.Count(ctx, s.db, one.within(filter))
		}
	}
	return counted, err
}

// pageBySpans pages the orders placed from begin until end that pass a filter on status, mode and
// channel. The counts give the total and say where the page lies, so only its own spans are read.
func (s *Service) pageBySpans(ctx context.Context, filter db.Filter, begin, end clock.Instant, request page.Request) (found page.Of[Order], err error) {
	counted, err := s.countSpans(ctx, filter, begin, end)
	var touched []stretch
	skipped := request.Offset()
	for _, one := range counted {
		switch last := len(touched) - 1; {
		case found.Total+one.Quantity <= request.Offset():
			skipped -= one.Quantity
		case found.Total >= request.Offset()+request.Limit():
		case last >= 0 && touched[last].From == one.Until:
			touched[last].From, touched[last].Quantity = one.From, touched[last].Quantity+one.Quantity
		default:
			touched = append(touched, one)
		}
		found.Total += one.Quantity
	}
	for i := 0; i < len(touched) && err == nil; i++ {
		var rows []Order
		rows, err = orders.Slice(ctx, s.db, touched[i].within(filter), newestFirst, skipped, request.Limit()-len(found.Records), touched[i].Quantity)
		found.Records, skipped = append(found.Records, rows...), 0
	}
	return found, err
}
