package redisx

import (
	"context"
	"time"

	"kaifan/internal/platform/breaker"
)

const (
	checkPatience   = 750 * time.Millisecond
	connectPatience = 2 * time.Second
)

// newBreaker checks Redis by writing to key.
func newBreaker(d *dialer, key string) *breaker.Breaker[link] {
	check := func(ctx context.Context, l *link) error { return l.check(ctx, key) }
	dial := func(ctx context.Context) (*link, error) {
		l, err := d.dial(ctx)
		if err != nil {
			return nil, err
		}
		if err := breaker.Patiently(ctx, connectPatience, func(ctx context.Context) error { return check(ctx, l) }); err != nil {
			_ = l.close()
			return nil, err
		}
		return l, nil
	}
	return breaker.New(breaker.Server[link]{Dial: dial, Check: check, Close: (*link).close, Patience: checkPatience})
}

func (c *Client) logChange(cause error) {
	if cause == nil {
		c.log.Info("Redis is up: this node uses it again")
		return
	}
	c.log.Warn("Redis is down: this node works from its own memory until it returns", "cause", cause)
}
