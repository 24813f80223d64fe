package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"net"
	"time"
)

// commitGrace is how long a COMMIT may outlast its transaction's context.
const commitGrace = 2 * time.Second

// dialledKey's value is a *net.Conn, in which the dialler leaves the socket.
type dialledKey struct{}

// sessionConnector opens connections with the settings that our queries rely on.
type sessionConnector struct {
	driver.Connector
	// forInTx makes connections that only InTx may use.
	forInTx bool
}

func (s sessionConnector) Connect(ctx context.Context) (driver.Conn, error) {
	var socket net.Conn
	opened, err := s.Connector.Connect(context.WithValue(ctx, dialledKey{}, &socket))
	if err != nil {
		return nil, err
	}
	conn, settings := opened.(driverConn), "SET SESSION innodb_lock_wait_timeout = 5, sql_mode = 'STRICT_ALL_TABLES,ONLY_FULL_GROUP_BY,NO_ENGINE_SUBSTITUTION'"
	if s.forInTx {
		opened, settings = &txSession{driverConn: conn, socket: socket}, settings+", autocommit = 0"
	}
	// MySQL and MariaDB name the isolation level's variable differently.
	for _, statement := range []string{"SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED", settings} {
		if _, err := conn.ExecContext(ctx, statement, nil); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
	}
	return opened, nil
}

// txSession is a connection without autocommit, so beginning costs no round trip. A transaction that
// outlasts its context has its socket closed. The driver's own watch would miss COMMIT, which a full
// disk or a dump's lock holds up while pings are answered.
type txSession struct {
	driverConn
	socket       net.Conn
	stopWatching func() bool
}

func (s *txSession) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	s.stopWatching = context.AfterFunc(ctx, func() { time.AfterFunc(commitGrace, s.cut) })
	return s, nil
}

func (s *txSession) ExecContext(_ context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	return s.driverConn.ExecContext(context.Background(), query, args)
}

func (s *txSession) QueryContext(_ context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	return s.driverConn.QueryContext(context.Background(), query, args)
}

func (s *txSession) Commit() error { return s.end("COMMIT") }

func (s *txSession) Rollback() error { return s.end("ROLLBACK") }

func (s *txSession) end(statement string) error {
	_, err := s.ExecContext(context.Background(), statement, nil)
	if inTime := s.stopWatching(); err != nil || !inTime {
		_ = s.Close() // The pool must not hand out a transaction that is still open, or a socket about to be cut.
	}
	return err
}

func (s *txSession) cut() { _ = s.socket.Close() }
