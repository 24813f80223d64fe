package db

import (
	"context"
	"database/sql"
	"errors"
	"reflect"
	"strings"
)

// maxArguments keeps a statement below every database's limit on placeholders.
const maxArguments = 30000

// Table spells the routine statements for rows of type T, whose `db` tags name the columns.
// The option omitzero marks a column that defaults to zero, which an insert then need not spell out.
type Table[T any] struct {
	name    string
	missing error
	columns []column
	// Columns lists the columns for a SELECT.
	Columns string
}

type column struct {
	name     string
	index    []int
	plain    bool
	omitZero bool
}

// NewTable describes a table. Reading a single row that is not there returns missing.
func NewTable[T any](name string, missing error) *Table[T] {
	t := &Table[T]{name: name, missing: missing}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if tag, omitZero := strings.CutSuffix(field.Tag.Get("db"), ",omitzero"); tag != "" && tag != "-" {
			t.columns = append(t.columns, column{tag, field.Index, isPlain(field.Type), omitZero})
		}
	}
	t.Columns = strings.Join(names(t.columns), ", ")
	return t
}

func names(columns []column) []string {
	all := make([]string, len(columns))
	for i, c := range columns {
		all[i] = c.name
	}
	return all
}

func (t *Table[T]) query(condition string) string {
	return "SELECT " + t.Columns + " FROM " + t.name + " WHERE " + condition
}

// One returns the row that meets condition.
func (t *Table[T]) One(ctx context.Context, q Querier, condition string, args ...any) (T, error) {
	var row T
	err := q.Get(ctx, &row, t.query(condition), args...)
	if errors.Is(err, sql.ErrNoRows) && t.missing != nil {
		err = t.missing
	}
	return row, err
}

// Get returns the row with this id.
func (t *Table[T]) Get(ctx context.Context, q Querier, id int64) (T, error) {
	return t.One(ctx, q, "id = ?", id)
}

// Lock returns the row with this id and keeps others from changing it until tx ends.
func (t *Table[T]) Lock(ctx context.Context, tx *Tx, id int64) (T, error) {
	return t.One(ctx, tx, "id = ?"+tx.ForUpdate(), id)
}

// All returns the rows that meet condition, which may go on with ORDER BY and LIMIT.
func (t *Table[T]) All(ctx context.Context, q Querier, condition string, args ...any) ([]T, error) {
	rows := tableRows[T]{columns: t.columns}
	err := q.Select(ctx, &rows, t.query(condition), args...)
	return rows.all, err
}

// Count returns how many rows pass the filter.
func (t *Table[T]) Count(ctx context.Context, q Querier, filter Filter) (count int, err error) {
	err = q.Get(ctx, &count, "SELECT COUNT(*) FROM "+t.name+" WHERE "+filter.SQL(), filter.Args...)
	return count, err
}

// Keyed returns by key the rows that meet a condition with one IN (?) list. An empty list costs no query.
func (t *Table[T]) Keyed(ctx context.Context, q Querier, key func(*T) int64, condition string, list []int64) (map[int64]*T, error) {
	if len(list) == 0 {
		return map[int64]*T{}, nil
	}
	rows, err := t.All(ctx, q, condition, list)
	keyed := make(map[int64]*T, len(rows))
	for i := range rows {
		keyed[key(&rows[i])] = &rows[i]
	}
	return keyed, err
}
