package db

import (
	"context"
	"database/sql/driver"
	"errors"

	"github.com/go-sql-driver/mysql"
	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// keptStatements is for each connection. MySQL's default 151 connections then stay under its 16,382 statements.
	keptStatements = 100
	// A statement with more arguments than this is a batch or a long list, whose text seldom comes again.
	keptArguments = 24
)

var errNoRoomToPrepare = &mysql.MySQLError{Number: 1461}

// driverConn is all that database/sql needs of either driver's connection.
type driverConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

// preparingConnector opens connections that parse a frequent statement only once.
type preparingConnector struct{ driver.Connector }

func (p preparingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := p.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	// Closing a statement fails only when its connection has.
	kept, err := simplelru.NewLRU(keptStatements, func(_ string, s driver.Stmt) { _ = s.Close() })
	return &preparingConn{opened.(driverConn), kept}, err
}

// preparingConn keeps its latest statements prepared. As on MySQL, rows must be closed before the next statement.
type preparingConn struct {
	driverConn
	kept *simplelru.LRU[string, driver.Stmt]
}

// prepared returns nil for a statement that is to be sent as text.
func (c *preparingConn) prepared(ctx context.Context, query string, args []driver.NamedValue) (driver.Stmt, error) {
	if len(args) == 0 || len(args) > keptArguments {
		return nil, nil
	}
	if s, ok := c.kept.Get(query); ok {
		return s, nil
	}
	s, err := c.PrepareContext(ctx, query)
	if errors.Is(err, errNoRoomToPrepare) {
		return nil, nil
	}
	if err == nil {
		c.kept.Add(query, s)
	}
	return s, err
}

func (c *preparingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	s, err := c.prepared(ctx, query, args)
	switch {
	case err != nil:
		return nil, err
	case s == nil:
		return c.driverConn.QueryContext(ctx, query, args)
	}
	return s.(driver.StmtQueryContext).QueryContext(ctx, args)
}

func (c *preparingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	s, err := c.prepared(ctx, query, args)
	switch {
	case err != nil:
		return nil, err
	case s == nil:
		return c.driverConn.ExecContext(ctx, query, args)
	}
	return s.(driver.StmtExecContext).ExecContext(ctx, args)
}

// Close ends the statements first, as SQLite keeps its file open for as long as one lives.
func (c *preparingConn) Close() error {
	c.kept.Purge()
	return c.driverConn.Close()
}
