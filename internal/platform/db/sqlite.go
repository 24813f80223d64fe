package db

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/disk"
)

// SQLiteFile is the database's name inside the data folder.
const SQLiteFile = "kaifan.db"

var sqliteDialect = dialect{
	goose:       goose.DialectSQLite3,
	schemaWords: strings.NewReplacer("$SERIAL", "INTEGER PRIMARY KEY AUTOINCREMENT", "$NUMBERED", "INTEGER PRIMARY KEY", "$BYTES", "BLOB", "$JSON", "TEXT", "$TABLE", "", "$KEYED", "WITHOUT ROWID"),
	onConflict:  func(key []string) string { return " ON CONFLICT (" + strings.Join(key, ", ") + ") DO UPDATE SET " },
	incoming:    func(column string) string { return "excluded." + column },
	upsertAndRead: func(ctx context.Context, tx *Tx, upsert string, args []any, column string) (value int64, err error) {
		err = tx.Get(ctx, &value, upsert+" RETURNING "+column, args...)
		return value, err
	},
	classify: classifySQLite,
}

// SQLite's own LOWER knows only ASCII, so a search for café would miss CAFÉ.
func init() {
	sqlite.MustRegisterDeterministicScalarFunction("lower", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		if text, isText := args[0].(string); isText {
			return strings.ToLower(text), nil
		}
		return args[0], nil
	})
}

// OpenSQLite opens or creates the database in folder, private to this user. Commits are durable,
// and writers queue for one connection while readers run beside them.
func OpenSQLite(ctx context.Context, folder string, c clock.Clock) (*DB, error) {
	path, err := privateFile(folder)
	if err != nil {
		return nil, fmt.Errorf("data folder: %w", err)
	}
	file := sqliteURL(path)
	address, d := file+"?_pragma=busy_timeout(10000)", sqliteDialect
	d.exclusively = func(ctx context.Context, _ *sql.DB, work func() error) error { return underSQLiteLock(ctx, file, work) }
	writer, writerErr := sqlite.NewConnector(address + "&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=cache_size(-16000)")
	reader, readerErr := sqlite.NewConnector(address + "&_pragma=query_only(1)")
	if err := cmp.Or(writerErr, readerErr); err != nil {
		return nil, err
	}
	opened := newDB(newPool(preparingConnector{reader}, "sqlite", max(4, runtime.GOMAXPROCS(0))), newPool(preparingConnector{writer}, "sqlite", 1), &d, c)
	// Turning a new database to WAL fails, and does not wait, if another process is doing the same.
	if err := underSQLiteLock(ctx, file, func() error { return opened.writePool.PingContext(ctx) }); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), opened.Close())
	}
	return opened, nil
}

func sqliteURL(path string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
}

// underSQLiteLock runs work while no other process does. The lock is a transaction on an empty
// database beside the shop's, which works on every system and ends with the process.
func underSQLiteLock(ctx context.Context, file string, work func() error) (err error) {
	lock, err := sql.Open("sqlite", file+".lock?_txlock=exclusive&_pragma=busy_timeout(300000)&_pragma=journal_mode(MEMORY)")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	held, err := lock.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return err
	}
	return errors.Join(work(), held.Rollback())
}

// privateFile creates the file before SQLite does, which gives its journals the same mode.
func privateFile(folder string) (string, error) {
	if err := cmp.Or(disk.PrivateFolder(folder), checkStaging(folder)); err != nil {
		return "", err
	}
	path := filepath.Join(folder, SQLiteFile)
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return path, nil
	}
	if err != nil {
		return "", err
	}
	return path, file.Close()
}

func classifySQLite(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return nil
	}
	switch failure.Code() {
	case codes.SQLITE_CONSTRAINT_UNIQUE, codes.SQLITE_CONSTRAINT_PRIMARYKEY:
		return ErrDuplicate
	case codes.SQLITE_CONSTRAINT_FOREIGNKEY:
		return ErrReferenced
	}
	switch failure.Code() & 0xff {
	case codes.SQLITE_BUSY:
		return errContended
	case codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return errCannotWrite
	case codes.SQLITE_CANTOPEN, codes.SQLITE_INTERRUPT:
		return ErrUnavailable
	}
	if strings.Contains(failure.Error(), "already exists") { // SQLite has no code of its own for this.
		return errAlreadyExists
	}
	return nil
}
