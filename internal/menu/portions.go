package menu

import (
	"cmp"
	"context"
	"math"
	"slices"

	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/wire"
	"kaifan/internal/stock"
)

// Portions says how many of a dish or set meal can still be ordered today.
type Portions struct {
	ID   int64 `json:"id"`
	Left int   `json:"left" doc:"0 when sold out"`
}

// PortionsLeft lists the items on sale that are limited or sold out. It changes with every order,
// so it stays outside the menu version and is at most a second old.
func (s *Service) PortionsLeft(ctx context.Context) (wire.Ready[[]Portions], error) {
	entry, err := s.left.Get(ctx, s.parts.Version.Seen())
	return wire.Ready[[]Portions]{Entry: entry}, err
}

func (s *Service) loadPortions(ctx context.Context) (*cache.Entry, error) {
	catalog, err := s.Catalog(ctx, s.parts.DB)
	if err != nil {
		return nil, err
	}
	today := s.parts.Calendar().Day(s.parts.DB.Now())
	used, err := stock.Read(ctx, s.parts.DB, today)
	if err != nil {
		return nil, err
	}
	var limited []Portions
	for id, it := range catalog.items {
		left := math.MaxInt
		for _, need := range (&Pick{portions: it.portions}).Needs(today, 1) {
			left = min(left, used.Left(need.Key, need.Limit)/need.Units)
		}
		if it.soldOut() {
			left = 0
		}
		if it.listed && left != math.MaxInt {
			limited = append(limited, Portions{id, left})
		}
	}
	slices.SortFunc(limited, func(a, b Portions) int { return cmp.Compare(a.ID, b.ID) })
	body, err := s.parts.Codec.Success(limited)
	return cache.NewEntry(body), err
}
