package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"
)

// Refusals to rebuild a database, and to open one that was not finished.
var (
	ErrOccupied     = errors.New("a shop is already there")
	ErrInUse        = errors.New("the shop is in use: stop every node first")
	ErrHalfRestored = errors.New("a restore into this database did not finish: run `kaifan restore` again")
)

// Rebuild says how to make a database anew from rows. Nodes wait while it runs, and refuse what it
// leaves unfinished.
type Rebuild struct {
	// Files are the migrations, and Format is the one that the rows have.
	Files  fs.FS
	Format int64
	// Replace allows it to take the place of a shop that nobody is using.
	Replace bool
	Fill    func(context.Context, *Loader) error
	// Finish runs last, once the rows have the latest format.
	Finish func(context.Context, *DB) error
}

// build fills an empty database. The settings, which last only for the load, put speed first.
func (r Rebuild) build(ctx context.Context, d *DB, settings ...string) error {
	if err := d.migrateTo(ctx, r.Files, r.Format); err != nil {
		return err
	}
	if err := r.load(ctx, d, settings); err != nil {
		return err
	}
	if err := d.migrateTo(ctx, r.Files, math.MaxInt64); err != nil {
		return err
	}
	return r.Finish(ctx, d)
}

func (r Rebuild) load(ctx context.Context, d *DB, settings []string) error {
	conn, err := d.schemaPool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Raw(func(any) error { return driver.ErrBadConn }) //nolint:errcheck // This discards the connection with its settings.
	loader := &Loader{conn: conn}
	if err := loader.exec(ctx, append(settings, "BEGIN")...); err != nil {
		return err
	}
	if err := r.Fill(ctx, loader); err != nil {
		return err
	}
	return loader.exec(ctx, "COMMIT")
}

const (
	// A statement stays far below the 16 MB that a MySQL server takes by default.
	statementValues = 4000
	statementBytes  = 1 << 20
	commitBytes     = 8 << 20
)

// Loader writes rows in bulk.
type Loader struct {
	conn        *sql.Conn
	uncommitted int
}

func (l *Loader) exec(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := l.conn.ExecContext(ctx, statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}

// Table gives a table the rows that next returns, until that is nil, in place of any that a
// migration put there. next may use one slice again.
func (l *Loader) Table(ctx context.Context, shape Shape, next func() ([]any, error)) error {
	width := len(shape.Columns)
	insert := func(rows int) string {
		tuple := ",(?" + strings.Repeat(",?", width-1) + ")"
		return "INSERT INTO " + shape.Name + " (" + strings.Join(shape.Columns, ", ") + ") VALUES " + strings.Repeat(tuple, rows)[1:]
	}
	if err := l.exec(ctx, "DELETE FROM "+shape.Name); err != nil {
		return err
	}
	batch := make([]any, 0, statementValues/width*width)
	insertFull, err := l.conn.PrepareContext(ctx, insert(cap(batch)/width))
	if err != nil {
		return err
	}
	defer insertFull.Close()
	for {
		var size int
		if batch, size, err = gather(batch[:0], next); err != nil || len(batch) == 0 {
			return err
		}
		if len(batch) == cap(batch) {
			_, err = insertFull.ExecContext(ctx, batch...)
		} else {
			_, err = l.conn.ExecContext(ctx, insert(len(batch)/width), batch...)
		}
		if l.uncommitted += size; err == nil && l.uncommitted >= commitBytes {
			l.uncommitted, err = 0, l.exec(ctx, "COMMIT", "BEGIN")
		}
		if err != nil {
			return fmt.Errorf("load %s: %w", shape.Name, err)
		}
	}
}

// gather fills batch with the values of one statement, and says about how many bytes they are.
func gather(batch []any, next func() ([]any, error)) (_ []any, size int, err error) {
	for len(batch) < cap(batch) && size < statementBytes {
		row, err := next()
		if row == nil {
			return batch, size, err
		}
		batch, size = append(batch, row...), size+8*len(row)
		for _, value := range row {
			switch value := value.(type) {
			case string:
				size += len(value)
			case []byte:
				size += len(value)
			}
		}
	}
	return batch, size, nil
}
