package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"kaifan/internal/platform/clock"
)

const (
	// mysqlConnections is the size of each of the two pools.
	mysqlConnections = 16
	// Text compares by code point, as in SQLite.
	mysqlTable = "ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin"
)

var mysqlDialect = &dialect{
	goose:         goose.DialectMySQL,
	schemaWords:   strings.NewReplacer("$SERIAL", "BIGINT PRIMARY KEY AUTO_INCREMENT", "$NUMBERED", "BIGINT PRIMARY KEY", "$BYTES", "MEDIUMBLOB", "$JSON", "MEDIUMTEXT", "$TABLE", mysqlTable, "$KEYED", mysqlTable),
	forUpdate:     " FOR UPDATE",
	onConflict:    func([]string) string { return " ON DUPLICATE KEY UPDATE " },
	incoming:      func(column string) string { return "VALUES(" + column + ")" },
	upsertAndRead: upsertAndReadMySQL,
	classify:      classifyMySQL,
	exclusively:   underMySQLLock,

	joinsStatements: true,
}

// OpenMySQL connects to MySQL or MariaDB, adding to dsn the options that our queries rely on.
func OpenMySQL(ctx context.Context, dsn string, c clock.Clock) (*DB, error) {
	config, err := mysql.ParseDSN(dsn)
	if err != nil || config.DBName == "" {
		// The driver's error may quote the password.
		return nil, errors.New("the MySQL DSN must look like user:password@tcp(host:3306)/database")
	}
	config.InterpolateParams = true // One round trip, also for a statement that is not kept prepared.
	config.ClientFoundRows = true   // Count matched rows, as SQLite does.
	config.ParseTime = true
	config.MultiStatements = false
	config.Timeout = cmp.Or(config.Timeout, 3*time.Second)
	config.ReadTimeout = cmp.Or(config.ReadTimeout, 10*time.Minute) // A migration's COMMIT and a snapshot's end take no context.
	config.Logger = &mysql.NopLogger{}
	if err := config.Apply(mysql.Charset("utf8mb4", "utf8mb4_bin")); err != nil {
		return nil, err
	}
	server, err := newBreaker(config)
	if err != nil {
		return nil, err
	}
	joining := config.Clone()
	joining.MultiStatements = true // Only for transactions: searches, which take most of users' text, go without.
	reads, readErr := mysql.NewConnector(config)
	writes, writeErr := mysql.NewConnector(joining)
	if err := cmp.Or(readErr, writeErr); err != nil {
		return nil, err
	}
	if err := server.Connect(ctx); err != nil {
		return nil, fmt.Errorf("connect to MySQL at %s: %w", config.Addr, err)
	}
	readPool := mysqlPool(sessionConnector{Connector: preparingConnector{reads}})
	d := newDB(readPool, mysqlPool(sessionConnector{Connector: preparingConnector{writes}, forInTx: true}), mysqlDialect, c)
	d.schemaPool, d.breaker = readPool, server
	return d, nil
}

func mysqlPool(connector sessionConnector) *sqlx.DB {
	pool := newPool(connector, "mysql", mysqlConnections)
	pool.SetConnMaxIdleTime(3 * time.Minute)
	return pool
}

// upsertAndReadMySQL has the value sent back in the place of a generated id, as MySQL has no RETURNING.
func upsertAndReadMySQL(ctx context.Context, tx *Tx, upsert string, args []any, column string) (int64, error) {
	result, err := tx.exec(ctx, upsert+", "+column+" = LAST_INSERT_ID("+column+")", args)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

func classifyMySQL(err error) error {
	if errors.Is(err, mysql.ErrInvalidConn) {
		return ErrUnavailable
	}
	failure, ok := errors.AsType[*mysql.MySQLError](err)
	if !ok {
		return nil
	}
	switch failure.Number {
	case 1062:
		return ErrDuplicate
	case 1451, 1452:
		return ErrReferenced
	case 1020, 1205, 1213: // Row changed since read, lock wait timeout, deadlock.
		return errContended
	case 1050, 1061:
		return errAlreadyExists
	case 3, 1021, 1026, 1030, 1114: // A file or table cannot be written, or the disk is full.
		return errCannotWrite
	case 1040, 1053, 1203, 1226, 1290, 1317, 1836, 1927, 4031: // No connection left, shutting down, read-only, killed, idle too long.
		return ErrUnavailable
	}
	return nil
}

// mysqlCannotPrepare reports whether a statement did not run because the server has no room for it,
// or cannot keep its tables open.
func mysqlCannotPrepare(err error) bool {
	failure, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && (failure.Number == 1461 || failure.Number == 1615)
}

func underMySQLLock(ctx context.Context, pool *sql.DB, migrate func() error) (err error) {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	const name = "CONCAT('kaifan.', LEFT(DATABASE(), 50))"
	var locked bool
	if err := conn.QueryRowContext(ctx, "SELECT GET_LOCK("+name+", 300)").Scan(&locked); err != nil {
		return err
	}
	if !locked {
		return errors.New("another node has been migrating for five minutes")
	}
	err = migrate()
	_, unlockErr := conn.ExecContext(ctx, "DO RELEASE_LOCK("+name+")")
	return errors.Join(err, unlockErr)
}
