package db

import (
	"database/sql"
	"fmt"
	"reflect"
)

// rowScanner is a target of Select that reads the rows itself.
type rowScanner interface{ scan(*sql.Rows) error }

// tableRows reads rows that have a table's columns. It finds each column's field once for all of them.
type tableRows[T any] struct {
	columns []column
	all     []T
}

func (r *tableRows[T]) scan(rows *sql.Rows) error {
	var row, blank T
	targets := targetsIn(reflect.ValueOf(&row).Elem(), r.columns)
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		r.all, row = append(r.all, row), blank
	}
	return rows.Err()
}

func targetsIn(row reflect.Value, columns []column) []any {
	targets, cells := make([]any, len(columns)), make([]cell, len(columns))
	for i, c := range columns {
		if cells[i].field = row.FieldByIndex(c.index); c.plain {
			targets[i] = &cells[i]
		} else {
			targets[i] = cells[i].field.Addr().Interface()
		}
	}
	return targets
}

// isPlain reports whether a field is an integer or text that is stored as it is.
func isPlain(field reflect.Type) bool {
	kind := field.Kind()
	return (kind == reflect.Int || kind == reflect.Int64 || kind == reflect.String) && !reflect.PointerTo(field).Implements(reflect.TypeFor[sql.Scanner]())
}

// cell fills an integer or text field. database/sql would fill a named integer by way of its digits.
type cell struct{ field reflect.Value }

func (c *cell) Scan(stored any) error {
	isText := c.field.Kind() == reflect.String
	switch value := stored.(type) {
	case int64:
		if !isText {
			c.field.SetInt(value)
			return nil
		}
	case []byte:
		if isText {
			c.field.SetString(string(value))
			return nil
		}
	case string:
		if isText {
			c.field.SetString(value)
			return nil
		}
	}
	return fmt.Errorf("a column holds %T, and its field is %s", stored, c.field.Type())
}
