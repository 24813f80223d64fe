package db

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
)

// Stamps says when a row was made and last changed, and by which employee. Insert and Save fill it.
type Stamps struct {
	CreateTime clock.Instant `db:"create_time" json:"createTime"`
	UpdateTime clock.Instant `db:"update_time" json:"updateTime"`
	CreateUser int64         `db:"create_user" json:"createUser"`
	UpdateUser int64         `db:"update_user" json:"updateUser"`
}

func (s *Stamps) stamp(now clock.Instant, by int64) {
	s.UpdateTime, s.UpdateUser = now, by
	if s.CreateTime == 0 {
		s.CreateTime, s.CreateUser = now, by
	}
}

func stamp(ctx context.Context, tx *Tx, row any) {
	if stamped, ok := row.(interface{ stamp(clock.Instant, int64) }); ok {
		stamped.stamp(tx.Now(), actor.From(ctx).ID)
	}
}

// Insert adds a row. If its first column is a zero id, the database chooses one and Insert sets it.
func (t *Table[T]) Insert(ctx context.Context, tx *Tx, row *T) error {
	stamp(ctx, tx, row)
	rows := []T{*row}
	statement, args := t.inserting(rows, t.columnsFor(rows))
	result, err := tx.exec(ctx, statement, args)
	if err != nil || !t.lacksID(row) {
		return err
	}
	id, err := result.LastInsertId()
	t.firstColumn(row).SetInt(id)
	return err
}

// InsertAll adds rows in as few statements as it can. It does not report chosen ids.
func (t *Table[T]) InsertAll(ctx context.Context, tx *Tx, rows []T) error {
	return t.insert(ctx, tx, rows, "")
}

// Upsert adds rows, replacing the other columns of any whose key exists.
func (t *Table[T]) Upsert(ctx context.Context, tx *Tx, rows []T, key ...string) error {
	return t.insert(ctx, tx, rows, t.merging(tx, key, func(_, incoming string) string { return incoming }))
}

// Add adds rows of totals: where the key exists, the other columns are added to it. Either way the
// row is locked, so callers pass rows in key order.
func (t *Table[T]) Add(ctx context.Context, tx *Tx, rows []T, key ...string) error {
	return t.insert(ctx, tx, rows, t.merging(tx, key, sum))
}

// Number is Add for one row, in which column counts some new things. In the same statement it
// numbers them on from the count so far, and returns the first one's number.
func (t *Table[T]) Number(ctx context.Context, tx *Tx, row T, column string, count int, key ...string) (first int64, err error) {
	if tx.lost != nil {
		return 0, tx.lost
	}
	statement, args := t.inserting([]T{row}, t.columns)
	last, err := tx.dialect.upsertAndRead(ctx, tx, statement+t.merging(tx, key, sum), args, column)
	return cmp.Or(last, int64(count)) - int64(count) + 1, err
}

func sum(stored, incoming string) string { return stored + " + " + incoming }

// Ensure adds the rows whose key is absent and locks them all, so callers pass rows in key order.
func (t *Table[T]) Ensure(ctx context.Context, tx *Tx, rows []T, key ...string) error {
	return t.insert(ctx, tx, rows, tx.dialect.onConflict(key)+key[0]+" = "+key[0])
}

// merging spells the update half of an upsert.
func (t *Table[T]) merging(tx *Tx, key []string, combine func(stored, incoming string) string) string {
	var assignments []string
	for _, c := range t.columns {
		if !slices.Contains(key, c.name) {
			assignments = append(assignments, c.name+" = "+combine(c.name, tx.dialect.incoming(c.name)))
		}
	}
	return tx.dialect.onConflict(key) + strings.Join(assignments, ", ")
}

// Save writes every column of a row whose first column is its id. The caller has locked it.
func (t *Table[T]) Save(ctx context.Context, tx *Tx, row *T) error {
	stamp(ctx, tx, row)
	args := append(appendValues(nil, row, t.columns[1:]), t.firstColumn(row).Interface())
	return tx.ExecOne(ctx, "UPDATE "+t.name+" SET "+strings.Join(names(t.columns[1:]), " = ?, ")+" = ? WHERE id = ?", args...)
}

// Change locks the row with this id, lets change edit it, and saves it.
func (t *Table[T]) Change(ctx context.Context, tx *Tx, id int64, change func(*T) error) error {
	row, err := t.Lock(ctx, tx, id)
	if err != nil {
		return err
	}
	if err := change(&row); err != nil {
		return err
	}
	return t.Save(ctx, tx, &row)
}

func (t *Table[T]) firstColumn(row *T) reflect.Value {
	return reflect.ValueOf(row).Elem().FieldByIndex(t.columns[0].index)
}

func (t *Table[T]) lacksID(row *T) bool {
	return t.columns[0].name == "id" && t.firstColumn(row).IsZero()
}

// columnsFor leaves out what the database will fill in.
func (t *Table[T]) columnsFor(rows []T) []column {
	columns, all := slices.Clone(t.columns), reflect.ValueOf(rows)
	if t.lacksID(&rows[0]) {
		columns = columns[1:]
	}
	return slices.DeleteFunc(columns, func(c column) bool { return c.omitZero && allZero(all, c) })
}

func allZero(rows reflect.Value, c column) bool {
	for i := range rows.Len() {
		if !rows.Index(i).FieldByIndex(c.index).IsZero() {
			return false
		}
	}
	return true
}

func (t *Table[T]) insert(ctx context.Context, tx *Tx, rows []T, tail string) error {
	if len(rows) == 0 {
		return nil
	}
	columns := t.columnsFor(rows)
	for chunk := range slices.Chunk(rows, maxArguments/len(columns)) {
		statement, args := t.inserting(chunk, columns)
		if err := tx.post(ctx, statement+tail, args); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table[T]) inserting(rows []T, columns []column) (statement string, args []any) {
	args = make([]any, 0, len(rows)*len(columns))
	for i := range rows {
		args = appendValues(args, &rows[i], columns)
	}
	tuples := strings.Repeat(",(?"+strings.Repeat(",?", len(columns)-1)+")", len(rows))[1:]
	return "INSERT INTO " + t.name + " (" + strings.Join(names(columns), ", ") + ") VALUES " + tuples, args
}

// appendValues hands over integers and text as the driver's own types, which saves it a conversion for each.
func appendValues(args []any, row any, columns []column) []any {
	fields := reflect.ValueOf(row).Elem()
	for _, c := range columns {
		switch field := fields.FieldByIndex(c.index); {
		case c.plain && field.CanInt():
			args = append(args, field.Int())
		case c.plain:
			args = append(args, field.String())
		default:
			args = append(args, field.Interface())
		}
	}
	return args
}

// NameTaken turns a write's broken unique key into a refusal that quotes the input field.
func NameTaken(err error, field, value string) error {
	if errors.Is(err, ErrDuplicate) {
		return errs.ErrNameTaken.With(value).At(field)
	}
	return err
}

// Delete removes the row with this id and returns what it held.
func (t *Table[T]) Delete(ctx context.Context, tx *Tx, id int64) (T, error) {
	row, err := t.Lock(ctx, tx, id)
	if err != nil {
		return row, err
	}
	return row, tx.ExecOne(ctx, "DELETE FROM "+t.name+" WHERE id = ?", id)
}
