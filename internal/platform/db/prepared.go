package db

import (
	"context"
	"database/sql/driver"
	"strings"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// keptStatements is for each connection. MySQL's default 151 connections then stay under its 16,382 statements.
	keptStatements = 100
	// A statement with more arguments than this is a batch or a long list, whose text seldom comes again.
	keptArguments = 24
)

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

// preparingConnector opens connections that do not parse a statement again each time it is sent.
type preparingConnector struct{ driver.Connector }

func (p preparingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := p.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	// Closing a statement fails only when its connection has.
	kept, err := simplelru.NewLRU(keptStatements, func(_ string, s driver.Stmt) { _ = s.Close() })
	return &preparingConn{driverConn: opened.(driverConn), kept: kept}, err
}

// preparingConn keeps its latest statements prepared. As on MySQL, rows must be closed before the next statement.
type preparingConn struct {
	driverConn
	kept     *simplelru.LRU[string, driver.Stmt]
	textOnly bool
}

func (c *preparingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	return send(ctx, c, query, args, driver.StmtQueryContext.QueryContext, c.driverConn.QueryContext)
}

func (c *preparingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	return send(ctx, c, query, args, driver.StmtExecContext.ExecContext, c.driverConn.ExecContext)
}

func send[Stmt, Result any](ctx context.Context, c *preparingConn, query string, args []driver.NamedValue,
	prepared func(Stmt, context.Context, []driver.NamedValue) (Result, error),
	asText func(context.Context, string, []driver.NamedValue) (Result, error),
) (result Result, err error) {
	if c.textOnly || len(args) == 0 || len(args) > keptArguments || strings.Contains(query, separator) {
		return asText(ctx, query, args)
	}
	s, err := c.keep(ctx, query)
	if err == nil {
		result, err = prepared(s.(Stmt), ctx, args)
	}
	if c.textOnly = mysqlCannotPrepare(err); c.textOnly {
		c.kept.Purge()
		return asText(ctx, query, args)
	}
	return result, err
}

func (c *preparingConn) keep(ctx context.Context, query string) (driver.Stmt, error) {
	if s, ok := c.kept.Get(query); ok {
		return s, nil
	}
	s, err := c.PrepareContext(ctx, query)
	if err == nil {
		c.kept.Add(query, s)
	}
	return s, err
}

// Close ends the statements first, as SQLite keeps its file open for as long as one lives.
func (c *preparingConn) Close() error {
	c.kept.Purge()
	return c.driverConn.Close()
}
