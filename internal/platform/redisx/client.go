// Package redisx connects to one Redis server or a Cluster, and stops waiting for it while it is down.
//
// A nil *Client stands for "no Redis": it is never up, and every call returns ErrDown.
package redisx

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"kaifan/internal/platform/breaker"
	"kaifan/internal/platform/gather"
)

// ErrDown says that Redis gave no answer. A call that was already on its way may still have run.
var ErrDown = errors.New("redis is down")

// callTimeout bounds a call on one dead connection. When the server itself stops answering, the
// breaker opens sooner and ends every waiting call.
const callTimeout = 2 * time.Second

// Client is a Redis connection behind a breaker. It is safe for concurrent use.
type Client struct {
	prefix  string
	log     *slog.Logger
	dialer  *dialer
	breaker *breaker.Breaker[link]
	scripts *gather.Batcher[Call]

	stop    context.CancelFunc
	stopped chan struct{}
}

// Open connects to a redis:// or rediss:// URL and asks the server whether it is part of a Cluster.
// It fails only for a bad URL: a server that is absent now is used once it appears.
func Open(url, namespace string, log *slog.Logger) (*Client, error) {
	dialer, err := newDialer(url)
	if err != nil {
		return nil, err
	}
	redis.SetLogger(libraryLog{log})
	ctx, stop := context.WithCancel(context.Background())
	c := &Client{log: log, dialer: dialer, stop: stop, stopped: make(chan struct{})}
	if namespace != "" {
		// Braces here would become the hash tag of every key.
		c.prefix = strings.NewReplacer("{", "(", "}", ")").Replace(namespace) + ":"
	}
	c.breaker, c.scripts = newBreaker(dialer, c.Key("pulse")), gather.New(c.RunAll)
	if err := c.breaker.Connect(ctx); err != nil {
		c.logChange(err)
	}
	go func() {
		defer close(c.stopped)
		c.breaker.Watch(ctx, c.logChange)
	}()
	return c, nil
}

// Close ends the connection and every call that is waiting on it.
func (c *Client) Close() error {
	if c == nil {
		return nil
	}
	c.stop()
	<-c.stopped
	return c.breaker.Disconnect()
}

// Up reports whether Redis is in use.
func (c *Client) Up() bool { return c.current() != nil }

// Clustered reports whether the keys of one script must share a {hash tag}.
func (c *Client) Clustered() bool {
	l := c.current()
	return l != nil && l.clustered
}

func (c *Client) current() *link {
	if c == nil {
		return nil
	}
	return c.breaker.Link()
}

// Key puts name in the client's namespace. A {hash tag} in name keeps its effect.
func (c *Client) Key(name string) string {
	if c == nil {
		return name
	}
	return c.prefix + name
}

// Do runs fn unless Redis is down. An error reply, redis.Nil included, comes back unchanged; a timeout or
// a broken connection matches ErrDown. On a Cluster a command may be sent twice. fn must not keep r.
func (c *Client) Do(ctx context.Context, fn func(ctx context.Context, r redis.UniversalClient) error) error {
	return c.DoBlocking(ctx, 0, fn)
}

// DoBlocking is Do for a command that the server may hold for up to block, such as XREADGROUP BLOCK.
// Cancelling ctx does not interrupt that wait, so keep block short.
func (c *Client) DoBlocking(ctx context.Context, block time.Duration, fn func(ctx context.Context, r redis.UniversalClient) error) error {
	l := c.current()
	if l == nil {
		return ErrDown
	}
	bounded, cancel := context.WithTimeout(ctx, block+callTimeout)
	defer cancel()
	err := fn(bounded, l.calls)
	if err == nil || ctx.Err() != nil {
		return err
	}
	return c.classify(err)
}

// classify marks an error that means "no answer" as ErrDown, and has the server checked at once.
func (c *Client) classify(err error) error {
	if err == nil || !unanswered(err) {
		return err
	}
	c.breaker.Suspect()
	return fmt.Errorf("%w: %w", ErrDown, err)
}

func unanswered(err error) bool {
	var network net.Error // context.DeadlineExceeded is one too
	return errors.As(err, &network) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, redis.ErrClosed) || errors.Is(err, redis.ErrPoolTimeout) ||
		redis.IsLoadingError(err) || redis.IsClusterDownError(err)
}

// libraryLog keeps go-redis from printing a line for every failed connection.
type libraryLog struct{ log *slog.Logger }

func (l libraryLog) Printf(ctx context.Context, format string, args ...any) {
	if l.log.Enabled(ctx, slog.LevelDebug) {
		l.log.DebugContext(ctx, "go-redis", "says", fmt.Sprintf(format, args...))
	}
}
