package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"time"
)

// commitGrace is how long a COMMIT may outlast its transaction's deadline.
const commitGrace = 2 * time.Second

// sessionConnector sets the isolation level by statement, since MySQL and MariaDB name its variable differently.
type sessionConnector struct{ driver.Connector }

func (s sessionConnector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := s.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	conn := session{opened.(mysqlConn)}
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

// session bounds COMMIT, which takes no context. A server whose disk is full, or that a dump has
// locked, answers pings and lets commits wait.
type session struct{ mysqlConn }

func (s session) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := s.mysqlConn.BeginTx(ctx, options)
	if deadline, bounded := ctx.Deadline(); bounded && err == nil {
		tx = boundedTx{tx, s, deadline.Add(commitGrace)}
	}
	return tx, err
}

type boundedTx struct {
	driver.Tx
	conn     driver.ExecerContext
	deadline time.Time
}

func (t boundedTx) Commit() error {
	ctx, cancel := context.WithDeadline(context.Background(), t.deadline)
	defer cancel()
	_, err := t.conn.ExecContext(ctx, "COMMIT", nil)
	return err
}
