package redisx

import (
	"context"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	listenerPingEvery = time.Second
	listenerSilence   = 5 * time.Second
)

// Channel is Key for a pub/sub channel, which Redis shares between all its databases.
func (c *Client) Channel(name string) string {
	return c.Key(name + ":" + strconv.Itoa(c.dialer.options.DB))
}

// Publish sends messages in order and in one round trip.
func (c *Client) Publish(ctx context.Context, channel string, messages []string) error {
	return c.Do(ctx, func(ctx context.Context, r redis.UniversalClient) (err error) {
		// A Cluster keeps the order only of messages that enter at the same member.
		if cluster, ok := r.(*redis.ClusterClient); ok {
			if r, err = cluster.MasterForKey(ctx, channel); err != nil {
				return err
			}
		}
		pipe := r.Pipeline()
		for _, message := range messages {
			pipe.Publish(ctx, channel, message)
		}
		_, err = pipe.Exec(ctx)
		return err
	})
}

// Listen subscribes to a channel, calls subscribed once the server has agreed, and then passes on each
// message. It returns when ctx ends or the connection is lost or falls silent.
func (c *Client) Listen(ctx context.Context, channel string, subscribed func(), handle func(message string)) error {
	l := c.current()
	if l == nil {
		return ErrDown
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	subscription := l.calls.Subscribe(ctx, channel)
	go pingUntilDone(ctx, subscription)
	for {
		received, err := subscription.ReceiveTimeout(ctx, listenerSilence)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return c.classify(err)
		}
		switch received := received.(type) {
		case *redis.Subscription:
			subscribed()
		case *redis.Message:
			handle(received.Payload)
		}
	}
}

// pingUntilDone keeps a healthy subscription from falling silent, and closes it when ctx ends.
func pingUntilDone(ctx context.Context, subscription *redis.PubSub) {
	for {
		select {
		case <-ctx.Done():
			_ = subscription.Close()
			return
		case <-time.After(listenerPingEvery):
			_ = subscription.Ping(ctx) // the reader notices a missing answer
		}
	}
}
