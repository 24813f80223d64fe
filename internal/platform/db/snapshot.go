package db

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
)

// Snapshot reads the database as it was at one moment. It takes no locks, so writers go on.
type Snapshot struct {
	reader
	// Format is the number of the last migration applied.
	Format int64
}

// InSnapshot runs read on a snapshot, for as long as it takes.
func (d *DB) InSnapshot(ctx context.Context, read func(*Snapshot) error) error {
	if err := d.checkWhole(ctx); err != nil {
		return err
	}
	tx, err := d.readPool.BeginTxx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return d.dialect.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // It has written nothing.
	s := &Snapshot{reader: reader{tx, d.dialect}}
	// The first read fixes the moment.
	if err := s.Get(ctx, &s.Format, "SELECT MAX(version_id) FROM "+goose.DefaultTablename); err != nil {
		return err
	}
	return read(s)
}

// Each shows visit the rows of a query one by one, in bounded memory. A value is nil, int64,
// float64, string or []byte, and text may be either of the last two. visit must not keep the row.
func (s *Snapshot) Each(ctx context.Context, query string, visit func(row []any) error) error {
	rows, err := s.source.QueryxContext(ctx, query)
	if err != nil {
		return fmt.Errorf("%.80s: %w", query, err)
	}
	defer rows.Close()
	return visitRows(rows, visit)
}

func visitRows(rows *sqlx.Rows, visit func(row []any) error) error {
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	row, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range row {
		targets[i] = &row[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return rows.Err()
}
