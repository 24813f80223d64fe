package db

import (
	"context"

	"kaifan/internal/platform/text"
)

// Prefer adds to filter a condition that an index serves, if any row meets it, and reports whether
// one does. Otherwise it asks for part anywhere in column, which scans.
func (t *Table[T]) Prefer(ctx context.Context, q Querier, filter *Filter, column, part, condition string, args ...any) (indexed bool, err error) {
	err = q.Get(ctx, &indexed, "SELECT EXISTS (SELECT 1 FROM "+t.name+" WHERE "+condition+")", args...)
	if filter.When(indexed, condition, args...); !indexed {
		filter.Contains(column, part)
	}
	return indexed, err
}

// ByPhone adds to filter part of the column phone. A whole number, or the last four digits of one,
// goes through the index on phone_tail.
func (t *Table[T]) ByPhone(ctx context.Context, q Querier, filter *Filter, part text.Phone) (indexed bool, err error) {
	const whole = "phone_tail = ? AND phone = ?"
	tail := part[max(0, len(part)-text.TailLength):]
	switch {
	case part.Whole() && part[0] == '1': // Other whole numbers may also be the start of a longer one.
		filter.When(true, whole, tail, part)
		return true, nil
	case part.Whole():
		return t.Prefer(ctx, q, filter, "phone", string(part), whole, tail, part)
	case len(part) == text.TailLength:
		return t.Prefer(ctx, q, filter, "phone", string(part), "phone_tail = ?", part)
	}
	filter.Contains("phone", string(part))
	return false, nil
}
