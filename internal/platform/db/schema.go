package db

import (
	"context"
	"errors"
	"io/fs"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"kaifan/internal/platform/clock"
)

// Shape describes what a table stores.
type Shape struct {
	Name string
	// Columns leaves out the generated ones.
	Columns []string
	// Binary holds the columns of bytes.
	Binary []string
	Key    []string
}

// Schema describes the tables of a format, in the order they were made. It runs the migrations on
// a database in memory, so the answer is the same for every dialect and holds nobody else's tables.
func Schema(ctx context.Context, files fs.FS, format int64) (shapes []Shape, err error) {
	pool, err := sqlx.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1)
	scratch := newDB(pool, pool, &sqliteDialect, clock.System{})
	defer func() { err = errors.Join(err, scratch.Close()) }()
	if known, err := LatestFormat(files); err != nil {
		return nil, err
	} else if format > known {
		return nil, errNewerFormat(format, known)
	}
	if err := scratch.migrateTo(ctx, files, format); err != nil {
		return nil, err
	}
	err = scratch.Select(ctx, &shapes, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('sqlite_sequence', ?) ORDER BY rowid", goose.DefaultTablename)
	for i := range shapes {
		const columns = "SELECT name FROM pragma_table_info(?) "
		s := &shapes[i]
		err = errors.Join(err,
			scratch.Select(ctx, &s.Columns, columns+"ORDER BY cid", s.Name),
			scratch.Select(ctx, &s.Binary, columns+"WHERE type = 'BLOB'", s.Name),
			scratch.Select(ctx, &s.Key, columns+"WHERE pk > 0 ORDER BY pk", s.Name))
	}
	return shapes, err
}

// LatestFormat is the number of the last migration.
func LatestFormat(files fs.FS) (int64, error) {
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return 0, err
	}
	return goose.NumericComponent(names[len(names)-1])
}
