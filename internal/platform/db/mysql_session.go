package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"net"
	"time"
)

// commitGrace is how long a COMMIT may outlast its transaction's deadline.
const commitGrace = 2 * time.Second

// dialledKey's value is a *net.Conn, in which the dialler leaves the socket.
type dialledKey struct{}

// sessionConnector sets the isolation level by statement, since MySQL and MariaDB name its variable differently.
type sessionConnector struct{ driver.Connector }

func (s sessionConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn := &session{}
	opened, err := s.Connector.Connect(context.WithValue(ctx, dialledKey{}, &conn.socket))
	if err != nil {
		return nil, err
	}
	conn.mysqlConn = opened.(mysqlConn)
	for _, statement := range []string{
		"SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
		"SET SESSION innodb_lock_wait_timeout = 5, sql_mode = 'STRICT_ALL_TABLES,ONLY_FULL_GROUP_BY,NO_ENGINE_SUBSTITUTION'",
	} {
		if _, err := conn.ExecContext(ctx, statement, nil); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
	}
	return conn, nil
}

// mysqlConn is all that database/sql looks for in the driver's connection.
type mysqlConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.NamedValueChecker
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

// session ends a transaction that outlasts its deadline by closing the socket. The driver would not
// watch COMMIT, which a full disk or a dump's lock holds up while pings are answered; and its watch
// on each other statement costs two goroutine switches, with the hot rows locked.
type session struct {
	mysqlConn
	socket net.Conn
	// watchdog is set during a transaction that has a deadline.
	watchdog *time.Timer
}

func (s *session) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	if deadline, bounded := ctx.Deadline(); bounded {
		s.watchdog = time.AfterFunc(time.Until(deadline)+commitGrace, s.cut)
	}
	tx, err := s.mysqlConn.BeginTx(s.unlessWatched(ctx), options)
	if err != nil {
		s.stopWatching()
	}
	return watchedTx{tx, s}, err
}

func (s *session) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	return s.mysqlConn.ExecContext(s.unlessWatched(ctx), query, args)
}

func (s *session) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	return s.mysqlConn.QueryContext(s.unlessWatched(ctx), query, args)
}

func (s *session) unlessWatched(ctx context.Context) context.Context {
	if s.watchdog != nil {
		return context.Background()
	}
	return ctx
}

func (s *session) cut() { _ = s.socket.Close() }

func (s *session) stopWatching() {
	if s.watchdog != nil && !s.watchdog.Stop() {
		s.cut() // Now, so that the pool cannot hand out a connection that is about to be cut.
	}
	s.watchdog = nil
}

type watchedTx struct {
	driver.Tx
	session *session
}

func (t watchedTx) Commit() error {
	defer t.session.stopWatching()
	return t.Tx.Commit()
}

func (t watchedTx) Rollback() error {
	defer t.session.stopWatching()
	return t.Tx.Rollback()
}
