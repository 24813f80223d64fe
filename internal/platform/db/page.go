package db

import (
	"context"
	"slices"
	"strings"

	"kaifan/internal/platform/page"
)

// ShallowOffset is how many whole rows a page may skip before it is cheaper to skip along an index.
const ShallowOffset = 200

// Page returns one page of the rows that pass the filter, and counts them all.
func (t *Table[T]) Page(ctx context.Context, q Querier, filter Filter, orderBy string, request page.Request) (page.Of[T], error) {
	total, err := t.Count(ctx, q, filter)
	if err != nil {
		return page.Of[T]{}, err
	}
	rows, err := t.Slice(ctx, q, filter, orderBy, request.Offset(), request.Limit(), total)
	return page.Of[T]{Total: total, Records: rows}, err
}

// Slice returns up to limit rows from offset on, of the total that pass the filter.
func (t *Table[T]) Slice(ctx context.Context, q Querier, filter Filter, orderBy string, offset, limit, total int) ([]T, error) {
	if offset >= total {
		return nil, nil
	}
	if offset <= ShallowOffset && !filter.scans {
		condition, args := window(filter, orderBy, limit, offset)
		return t.All(ctx, q, condition, args...)
	}
	// Ids alone can be read from an index. They are counted off from whichever end of the list is nearer.
	condition, args := window(filter, orderBy, limit, offset)
	if fromEnd := max(0, total-offset-limit); fromEnd < offset {
		condition, args = window(filter, reversed(orderBy), min(limit, total-offset), fromEnd)
	}
	var ids []int64
	if err := q.Select(ctx, &ids, "SELECT id FROM "+t.name+" WHERE "+condition, args...); len(ids) == 0 || err != nil {
		return nil, err
	}
	return t.All(ctx, q, "id IN (?) ORDER BY "+orderBy, ids)
}

func window(filter Filter, orderBy string, limit, offset int) (condition string, args []any) {
	return filter.SQL() + " ORDER BY " + orderBy + " LIMIT ? OFFSET ?", append(slices.Clip(filter.Args), limit, offset)
}

func reversed(orderBy string) string {
	keys := strings.Split(orderBy, ",")
	for i, key := range keys {
		var descending bool
		if keys[i], descending = strings.CutSuffix(key, " DESC"); !descending {
			keys[i] += " DESC"
		}
	}
	return strings.Join(keys, ",")
}
