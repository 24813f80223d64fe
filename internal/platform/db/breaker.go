package db

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"syscall"
	"time"

	"github.com/go-sql-driver/mysql"

	"kaifan/internal/platform/breaker"
)

const (
	// A ping takes no lock and reads no table, so a server that is merely busy still answers it.
	pingPatience    = 2 * time.Second
	connectPatience = 15 * time.Second
)

var errAway = ErrUnavailable.Wrap(errors.New("MySQL does not answer"))

// link is one period in which MySQL is up. Its end closes every socket that was opened in it, which
// frees even a COMMIT, and until the next one no socket can be opened. So queries need no check of their own.
type link struct {
	period context.Context
	end    context.CancelFunc
	pulse  *sql.DB
}

// newBreaker returns the breaker of a server, and puts the connections of config behind it.
func newBreaker(config *mysql.Config) (*breaker.Breaker[link], error) {
	direct, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	b := breaker.New(breaker.Server[link]{
		Dial: func(ctx context.Context) (*link, error) {
			l := &link{pulse: sql.OpenDB(direct)}
			l.period, l.end = context.WithCancel(context.Background())
			if err := breaker.Patiently(ctx, connectPatience, l.pulse.PingContext); err != nil {
				return nil, errors.Join(err, l.close())
			}
			return l, nil
		},
		Check:    func(ctx context.Context, l *link) error { return l.check(ctx) },
		Close:    (*link).close,
		Patience: pingPatience,
	})
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		if l := b.Link(); l != nil {
			return l.dial(ctx, network, address)
		}
		return nil, errAway
	}
	return b, nil
}

// check takes a refusal, such as "too many connections", for a sign of life.
func (l *link) check(ctx context.Context) error {
	err := l.pulse.PingContext(ctx)
	if _, refused := errors.AsType[*mysql.MySQLError](err); refused {
		return nil
	}
	return err
}

func (l *link) close() error {
	l.end()
	return l.pulse.Close()
}

func (l *link) dial(ctx context.Context, network, address string) (net.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.period, cancel)()
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	*ctx.Value(dialledKey{}).(*net.Conn) = conn
	return &socket{conn.(systemConn), context.AfterFunc(l.period, func() { _ = conn.Close() })}, nil
}

// systemConn keeps the method by which the driver notices that an idle connection has been closed.
type systemConn interface {
	net.Conn
	syscall.Conn
}

type socket struct {
	systemConn
	forget func() bool
}

func (s *socket) Close() error {
	s.forget()
	return s.systemConn.Close()
}

// Watch makes calls fail at once while MySQL is away, until ctx ends. It tells changed why the
// server is away, and nil when it is back. A command that does not watch waits out a pause instead.
func (d *DB) Watch(ctx context.Context, changed func(cause error)) {
	if d.breaker != nil {
		d.breaker.Watch(ctx, changed)
	}
}

// Ping reports whether the database answers. For MySQL that is what Watch last found.
func (d *DB) Ping(ctx context.Context) error {
	if d.breaker == nil {
		return d.dialect.explain(d.readPool.PingContext(ctx))
	}
	if d.breaker.Link() == nil {
		return errAway
	}
	return nil
}
