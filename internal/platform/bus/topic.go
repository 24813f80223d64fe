package bus

import (
	"log/slog"

	"github.com/go-json-experiment/json"
)

// Topic carries messages of one type over a bus.
type Topic[T any] struct {
	bus  Bus
	name string
}

// NewTopic names a topic.
func NewTopic[T any](b Bus, name string) Topic[T] { return Topic[T]{b, name} }

// Publish sends a message to this node's subscribers and, if it can, to the other nodes'.
func (t Topic[T]) Publish(message T) {
	payload, err := json.Marshal(message)
	if err != nil {
		slog.Error("a message cannot be published", "topic", t.name, "error", err)
		return
	}
	t.bus.Publish(t.name, payload)
}

// Subscribe calls handle with each message. One that cannot be read is lost, as any message may be.
func (t Topic[T]) Subscribe(handle func(T)) {
	t.bus.Subscribe(t.name, func(payload []byte) {
		var message T
		if json.Unmarshal(payload, &message) == nil {
			handle(message)
		}
	})
}
