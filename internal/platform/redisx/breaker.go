package redisx

import (
	"context"
	"errors"
	"time"
)

const (
	checkEvery = 250 * time.Millisecond
	// Patience is counted in naps. A node short of CPU oversleeps each of them, so it grows more
	// patient instead of blaming Redis for its own delay.
	nap             = 50 * time.Millisecond
	checkPatience   = 15
	connectPatience = 40
)

var errSilent = errors.New("no answer in time")

// watch is the breaker. Only its own checks open it, so no caller's error or deadline can.
func (c *Client) watch(ctx context.Context) {
	defer close(c.stopped)
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.suspect:
		case <-time.After(checkEvery):
		}
		l := c.link.Load()
		if l == nil {
			if c.connect(ctx) == nil {
				c.log.Info("Redis is up: this node uses it again")
			}
		} else if err := c.check(ctx, l, checkPatience); err != nil && ctx.Err() == nil {
			c.logDown(err)
			_ = c.disconnect() // its connections are broken already
		}
	}
}

func (c *Client) connect(ctx context.Context) error {
	l, err := c.dialer.dial(ctx)
	if err != nil {
		return err
	}
	if err := c.check(ctx, l, connectPatience); err != nil {
		_ = l.close()
		return err
	}
	c.link.Store(l)
	return nil
}

// disconnect opens the breaker. Closing the connections ends the calls that wait on them.
func (c *Client) disconnect() error {
	if l := c.link.Swap(nil); l != nil {
		return l.close()
	}
	return nil
}

// check allows a second try, because one dropped connection is not an outage.
func (c *Client) check(ctx context.Context, l *link, patience int) error {
	key := c.Key("pulse")
	return patiently(ctx, patience, func(ctx context.Context) error {
		if l.check(ctx, key) == nil {
			return nil
		}
		return l.check(ctx, key)
	})
}

func (c *Client) logDown(cause error) {
	c.log.Warn("Redis is down: this node works from its own memory until it returns", "cause", cause)
}

// patiently waits for fn for the given number of naps. After an error fn may still be running;
// closing its connection ends it.
func patiently(ctx context.Context, naps int, fn func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- fn(ctx) }()
	for range naps {
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(nap):
		}
	}
	return errSilent
}
