// Package bus passes hints between the parts of one node and, through Redis, between nodes.
// A hint to another node may be lost, so nothing may depend on it alone.
package bus

import (
	"sync"

	"kaifan/internal/platform/redisx"
)

// Bus is safe for concurrent use.
type Bus interface {
	// Publish calls this node's subscribers, once each, before it returns. It never waits for Redis.
	Publish(topic string, payload []byte)
	// Subscribe adds a handler for good. Handlers must be quick, may be called concurrently,
	// and must not change the payload.
	Subscribe(topic string, handle func(payload []byte))
	// Close ends the exchange with other nodes.
	Close()
}

// New returns a Bus. r may be nil. If Redis is up, the Bus hears other nodes by the time New returns.
func New(r *redisx.Client) Bus {
	l := &local{handlers: map[string][]func([]byte){}}
	if r == nil {
		return l
	}
	return newRelay(r, l)
}

// local is the Bus of one node.
type local struct {
	mu       sync.RWMutex
	handlers map[string][]func([]byte)
}

func (l *local) Publish(topic string, payload []byte) {
	l.mu.RLock()
	handlers := l.handlers[topic]
	l.mu.RUnlock()
	for _, handle := range handlers {
		handle(payload)
	}
}

func (l *local) Subscribe(topic string, handle func([]byte)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.handlers[topic] = append(l.handlers[topic], handle)
}

func (*local) Close() {}
