// Package hub pushes news to consoles and diners over WebSockets. A push may be lost, so clients
// fetch again when they reconnect.
package hub

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"kaifan/internal/order"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/session"
	"kaifan/internal/seckill"
)

// The types of frame. sky-take-out's console shows any type but the first as a reminder, so it gets only the first two.
const (
	heartbeat = iota
	newOrder
	reminder
	orderChanged
	saleSettled
)

// socketsEach bounds one account's sockets on a node. Staff may share an account across many screens.
var socketsEach = map[actor.Kind]int{actor.Staff: 10_000, actor.Diner: 10}

// Hub holds this node's sockets.
type Hub struct {
	issuers   map[actor.Kind]*session.Issuer
	publicURL string

	mu     sync.RWMutex
	groups map[audience]map[*client]struct{}
	closed bool
}

// audience is one diner, or with no id all staff.
type audience struct {
	kind actor.Kind
	id   int64
}

var allStaff = audience{kind: actor.Staff}

// New returns a hub with no sockets.
func New(staff, diners *session.Issuer, publicURL string) *Hub {
	return &Hub{
		issuers:   map[actor.Kind]*session.Issuer{actor.Staff: staff, actor.Diner: diners},
		publicURL: publicURL, groups: map[audience]map[*client]struct{}{},
	}
}

func (h *Hub) add(c *client) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed || len(h.groups[c.audience]) >= socketsEach[c.audience.kind] {
		return false
	}
	if h.groups[c.audience] == nil {
		h.groups[c.audience] = map[*client]struct{}{}
	}
	h.groups[c.audience][c] = struct{}{}
	return true
}

func (h *Hub) remove(c *client) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if delete(h.groups[c.audience], c); len(h.groups[c.audience]) == 0 {
		delete(h.groups, c.audience)
	}
}

// push never waits. frame is called only if somebody is listening.
func (h *Hub) push(to audience, frameType int, frame func() []byte) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if len(h.groups[to]) == 0 {
		return
	}
	encoded := prepare(frame())
	for c := range h.groups[to] {
		if !c.stock || frameType == newOrder || frameType == reminder {
			c.offer(encoded)
		}
	}
}

// OrderNews rings the staff for a new order or a reminder, and tells them and the order's diner of any change.
func (h *Hub) OrderNews(news order.News) {
	send := func(to audience, frameType int) {
		// Only numbers go into a frame: sky-take-out's console shows content as HTML.
		h.push(to, frameType, func() []byte {
			return fmt.Appendf(nil, `{"type":%d,"orderId":%d,"content":"订单号：%s","status":%d}`, frameType, news.OrderID, news.Number, news.Status)
		})
	}
	switch {
	case news.DinerID == 0: // A counter order is accepted as it is rung up, so nobody has to answer it.
		send(allStaff, orderChanged)
		return
	case news.Action == order.Pay, news.Action == order.PayOnHandover:
		send(allStaff, newOrder)
	case news.Action == order.Remind:
		send(allStaff, reminder)
	default:
		send(allStaff, orderChanged)
	}
	send(audience{actor.Diner, news.DinerID}, orderChanged)
}

// SaleNews tells diners that their flash-sale result is ready.
func (h *Hub) SaleNews(buyers []seckill.Buyer) {
	for _, buyer := range buyers {
		h.push(audience{actor.Diner, buyer.DinerID}, saleSettled, func() []byte {
			return fmt.Appendf(nil, `{"type":%d,"saleId":%d}`, saleSettled, buyer.SaleID)
		})
	}
}

func (h *Hub) clients() (all []*client) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, group := range h.groups {
		for c := range group {
			all = append(all, c)
		}
	}
	return all
}

// DropRevoked closes the sockets of sessions that have been ended.
func (h *Hub) DropRevoked(ctx context.Context) error {
	for _, c := range h.clients() {
		err := h.issuers[c.audience.kind].Check(ctx, c.session)
		if errors.Is(err, session.ErrLoginNeeded) {
			c.drop()
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Close closes every socket and takes no more.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	h.mu.Unlock()
	for _, c := range h.clients() {
		c.drop()
	}
}
