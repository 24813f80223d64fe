package shop

import (
	"context"
	"crypto/rand"
	"strings"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/trail"
)

const maxTables = 500

// Refusals about tables.
var (
	ErrNoTable       = errs.New(errs.NotFound, "table.not_found", "桌台不存在，或二维码已更换", "There is no such table, or its QR code has been replaced.")
	ErrTooManyTables = errs.New(errs.Invalid, "table.too_many", "最多 %d 张桌台", "A shop has at most %d tables.").With(maxTables)
)

// Table is a place where guests can order by scanning a code.
type Table struct {
	ID   int64  `db:"id" json:"id"`
	Name string `db:"name" json:"name"`
	Code string `db:"code" json:"code" doc:"The secret in its QR code"`
}

// TableInput names a table.
type TableInput struct {
	Name string `json:"name" validate:"required,max=16" example:"A1"`
}

var tables = db.NewTable[Table]("dining_tables", ErrNoTable)

// newTableCode has 100 random bits and fits the 32 characters of a mini-program's scene.
func newTableCode() string { return rand.Text()[:20] }

// TableByCode finds the table of a scanned code.
func (s *Shop) TableByCode(code string) (Table, error) {
	for _, table := range s.Tables {
		if strings.EqualFold(table.Code, code) {
			return table, nil
		}
	}
	return Table{}, ErrNoTable
}

// Table returns one table.
func (s *Service) Table(ctx context.Context, id int64) (Table, error) {
	return tables.Get(ctx, s.db, id)
}

// AddTable adds a table with a fresh code and returns its id.
func (s *Service) AddTable(ctx context.Context, in TableInput) (id int64, err error) {
	err = s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		count, err := tables.Count(ctx, tx, db.Filter{})
		if err != nil {
			return err
		}
		if count >= maxTables {
			return ErrTooManyTables
		}
		table := Table{Name: in.Name, Code: newTableCode()}
		err = tables.Insert(ctx, tx, &table)
		id = table.ID
		return db.NameTaken(err, "name", in.Name)
	})
	return id, err
}

// RenameTable keeps the table's code.
func (s *Service) RenameTable(ctx context.Context, id int64, in TableInput) error {
	return db.NameTaken(s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		return tables.Change(ctx, tx, id, func(table *Table) error {
			table.Name = in.Name
			return nil
		})
	}), "name", in.Name)
}

// ReplaceTableCode makes the printed code useless.
func (s *Service) ReplaceTableCode(ctx context.Context, id int64) error {
	return s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		return tables.Change(ctx, tx, id, func(table *Table) error {
			table.Code = newTableCode()
			return trail.Record(ctx, tx, "table.code", table.Name, "")
		})
	})
}

// DeleteTable removes a table. Its orders keep its name.
func (s *Service) DeleteTable(ctx context.Context, id int64) error {
	return s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		_, err := tables.Delete(ctx, tx, id)
		return err
	})
}
