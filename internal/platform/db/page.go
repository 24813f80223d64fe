package db

import (
	"context"
	"slices"
	"strings"

	"kaifan/internal/platform/page"
)

// shallowOffset is how many whole rows a page may skip before it is cheaper to skip along an index.
const shallowOffset = 200

func window(filter Filter, orderBy string, limit, offset int) (condition string, args []any) {
	return filter.SQL() + " ORDER BY " + orderBy + " LIMIT ? OFFSET ?", append(slices.Clip(filter.Args), limit, offset)
}

// deepIDs finds the ids on a page, counting from whichever end of the list is nearer.
func deepIDs(ctx context.Context, q Querier, table string, filter Filter, orderBy string, request page.Request, total int) (ids []int64, err error) {
	limit, offset := min(request.Limit(), total-request.Offset()), request.Offset()
	if fromEnd := total - offset - limit; fromEnd < offset {
		orderBy, offset = reversed(orderBy), fromEnd
	}
	condition, args := window(filter, orderBy, limit, offset)
	err = q.Select(ctx, &ids, "SELECT id FROM "+table+" WHERE "+condition, args...)
	return ids, err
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
