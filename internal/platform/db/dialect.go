package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net"
	"strings"

	"github.com/pressly/goose/v3"

	"kaifan/internal/platform/errs"
)

// Broken constraints, to be matched with errors.Is.
var (
	ErrDuplicate  = errors.New("duplicate key")
	ErrReferenced = errors.New("foreign key broken")
)

var (
	errContended     = errors.New("lost a lock conflict")
	errAlreadyExists = errors.New("table or index already exists")
)

type dialect struct {
	goose goose.Dialect
	// schemaWords fills the $WORDS in migrations.
	schemaWords *strings.Replacer
	forUpdate   string
	// joinsStatements says that there are round trips to save, by sending several statements as one text.
	joinsStatements bool
	// onConflict starts the update half of an upsert; incoming names a column of the refused row.
	onConflict func(key []string) string
	incoming   func(column string) string
	// upsertAndRead runs an upsert of one row, and returns what a column of it then holds, or 0 if it cannot tell because the row is new.
	upsertAndRead func(ctx context.Context, tx *Tx, upsert string, args []any, column string) (int64, error)
	// classify returns one of this package's errors for a driver's error, or nil.
	classify func(error) error
	// exclusively runs a migration while no other node does.
	exclusively func(ctx context.Context, pool *sql.DB, migrate func() error) error
}

// explain marks a driver's error with what it means to us.
func (d *dialect) explain(err error) error {
	if err == nil {
		return nil
	}
	meaning := d.classify(err)
	if unavailable, ok := errors.AsType[*errs.Error](meaning); ok {
		return unavailable.Wrap(err)
	}
	if isDisconnection(err) {
		return ErrUnavailable.Wrap(err)
	}
	return errors.Join(meaning, err)
}

func isDisconnection(err error) bool {
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, context.Canceled) || errors.Is(err, sql.ErrTxDone)
}
