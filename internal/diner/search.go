package diner

import (
	"context"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/page"
)

// Page lists diners, newest first.
func (s *Service) Page(ctx context.Context, q Query) (page.Of[Diner], error) {
	var filter db.Filter
	filter.When(q.ID != 0, "id = ?", q.ID)
	filter.Contains("name", q.Name)
	if _, err := diners.ByPhone(ctx, s.db, &filter, q.Phone); err != nil {
		return page.Of[Diner]{}, err
	}
	switch {
	case filter.Len() > 0:
		filter.When(q.Blocked != nil, "blocked"+db.NoIndex+" = ?", q.Blocked)
	case q.Blocked != nil && *q.Blocked:
		filter.When(true, "blocked = TRUE")
	default:
		return s.pageByIDs(ctx, q.Request, q.Blocked != nil)
	}
	return diners.Page(ctx, s.db, filter, "id DESC", q.Request)
}

// pageByIDs pages all diners, or all but the few who are blocked, without counting them: their ids have no gaps.
func (s *Service) pageByIDs(ctx context.Context, request page.Request, skipBlocked bool) (found page.Of[Diner], err error) {
	var last int
	if err := s.db.Get(ctx, &last, "SELECT COALESCE(MAX(id), 0) FROM diners"); err != nil {
		return found, err
	}
	var skipped []int64
	if skipBlocked {
		if skipped, err = blockedIDs(ctx, s.db); err != nil {
			return found, err
		}
	}
	first := int64(last - request.Offset())
	for _, id := range skipped {
		if id >= first {
			first--
		}
	}
	found.Total = last - len(skipped)
	var filter db.Filter
	filter.When(true, "id <= ?", first)
	filter.When(skipBlocked, "blocked"+db.NoIndex+" = 0")
	found.Records, err = diners.Slice(ctx, s.db, filter, "id DESC", 0, request.Limit(), found.Total)
	return found, err
}
