package order

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"kaifan/internal/platform/bus"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

const (
	feedTopic = "orders"
	// lateness covers a transaction's whole life and the difference between two nodes' clocks.
	lateness  = 30 * time.Second
	pollLimit = 2000
)

// News says that something happened to an order.
type News struct {
	EventID int64         `db:"id"`
	Time    clock.Instant `db:"time"`
	Action  Action        `db:"action"`
	Status  Status        `db:"status"`
	OrderID int64         `db:"order_id"`
	Number  string        `db:"number"`
	DinerID int64         `db:"user_id"`
}

// Feed tells this node, once each, of the events that any node commits. The bus brings them
// quickly; Poll finds in SQL those that the bus lost. It reads by time, not from an id cursor,
// because MySQL's ids commit out of order.
type Feed struct {
	db    *db.DB
	topic bus.Topic[News]

	mu        sync.Mutex
	listeners []func(News)
	announced map[int64]clock.Instant
	started   clock.Instant
	polled    clock.Instant
}

func newFeed(d *db.DB, b bus.Bus) *Feed {
	f := &Feed{db: d, topic: bus.NewTopic[News](b, feedTopic), announced: map[int64]clock.Instant{}, started: d.Now(), polled: d.Now()}
	f.topic.Subscribe(f.announce)
	return f
}

// Listen adds a listener, which must not block.
func (f *Feed) Listen(listener func(News)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.listeners = append(f.listeners, listener)
}

func (f *Feed) publish(news News) { f.topic.Publish(news) }

func (f *Feed) announce(news News) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, done := f.announced[news.EventID]; done {
		return
	}
	f.announced[news.EventID] = news.Time
	for _, listener := range f.listeners {
		listener(news)
	}
}

// Poll announces recent events that this node has not heard of. One goroutine calls it.
func (f *Feed) Poll(ctx context.Context) error {
	now, since := f.db.Now(), max(f.started, f.polled.Add(-lateness))
	var recent []int64
	if err := f.db.Select(ctx, &recent, "SELECT id FROM order_events WHERE time >= ? ORDER BY time DESC LIMIT ?", since, pollLimit); err != nil {
		return err
	}
	f.mu.Lock()
	maps.DeleteFunc(f.announced, func(_ int64, at clock.Instant) bool { return at < since.Add(-lateness) })
	unheard := slices.DeleteFunc(recent, func(id int64) bool { return f.announced[id] != 0 })
	f.mu.Unlock()
	if len(unheard) > 0 {
		var missed []News
		err := f.db.Select(ctx, &missed, `SELECT e.id, e.time, e.action, e.status, e.order_id, o.number, o.user_id
			FROM order_events e JOIN orders o ON o.id = e.order_id WHERE e.id IN (?) ORDER BY e.id`, unheard)
		if err != nil {
			return err
		}
		for _, news := range missed {
			f.announce(news)
		}
	}
	f.polled = now
	return nil
}
