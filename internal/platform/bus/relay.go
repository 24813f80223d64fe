package bus

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"kaifan/internal/platform/redisx"
)

const (
	outboxSize       = 8192
	perRoundTrip     = 256
	resubscribeAfter = 100 * time.Millisecond
	// separator parts a message into origin, topic and payload. No topic holds it.
	separator = "\x00"
)

// relay is a local Bus that also exchanges its messages with other nodes, over one Redis channel.
type relay struct {
	*local
	redis   *redisx.Client
	channel string
	origin  string
	outbox  chan string
	stop    context.CancelFunc
	running sync.WaitGroup
}

func newRelay(r *redisx.Client, l *local) *relay {
	ctx, stop := context.WithCancel(context.Background())
	b := &relay{local: l, redis: r, channel: r.Channel("bus"), origin: rand.Text(), outbox: make(chan string, outboxSize), stop: stop}
	tried := make(chan struct{})
	b.running.Go(func() { b.receive(ctx, sync.OnceFunc(func() { close(tried) })) })
	b.running.Go(func() { b.send(ctx) })
	<-tried
	return b
}

func (b *relay) Publish(topic string, payload []byte) {
	if b.redis.Up() {
		select {
		case b.outbox <- b.origin + separator + topic + separator + string(payload):
		default:
		}
	}
	b.local.Publish(topic, payload)
}

func (b *relay) Close() {
	b.stop()
	b.running.Wait()
}

// send publishes the outbox in order. What Redis does not take is dropped, so no old hint arrives late.
func (b *relay) send(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-b.outbox:
			messages := []string{first}
			for len(messages) < perRoundTrip && len(b.outbox) > 0 {
				messages = append(messages, <-b.outbox)
			}
			_ = b.redis.Publish(ctx, b.channel, messages)
		}
	}
}

// receive stays subscribed until ctx ends. It calls tried after each attempt, good or bad.
func (b *relay) receive(ctx context.Context, tried func()) {
	for {
		_ = b.redis.Listen(ctx, b.channel, tried, b.deliver) // the client logs outages
		tried()
		select {
		case <-ctx.Done():
			return
		case <-time.After(resubscribeAfter):
		}
	}
}

func (b *relay) deliver(message string) {
	origin, rest, _ := strings.Cut(message, separator)
	if topic, payload, ok := strings.Cut(rest, separator); ok && origin != b.origin {
		b.local.Publish(topic, []byte(payload))
	}
}
