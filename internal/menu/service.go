// Package menu joins categories, dishes and set meals into what diners see and order from: cached
// replies, a catalog for pricing, and the portions left.
package menu

import (
	"context"
	"slices"

	"kaifan/internal/category"
	"kaifan/internal/dish"
	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/wire"
	"kaifan/internal/setmeal"
)

// Parts are what the menu is made of and kept in.
type Parts struct {
	DB *db.DB
	// Version rises in the transaction of every change to the menu.
	Version    *db.Counter
	Categories *category.Service
	Dishes     *dish.Service
	Setmeals   *setmeal.Service
	Cache      cache.Cache
	Codec      *wire.Codec
	Calendar   func() clock.Calendar
	// Format changes with the shape of the replies, so that an upgraded node takes none from an older one.
	Format string
}

// Service is the menu.
type Service struct {
	parts   Parts
	catalog *db.Memo[*Catalog]
	known   knownIDs
	left    *cache.Brief[*cache.Entry]
}

// New returns the service with its Bloom filter warm.
func New(ctx context.Context, parts Parts) (*Service, error) {
	s := &Service{parts: parts}
	s.catalog = db.NewMemo(parts.Version, s.loadCatalog)
	s.left = cache.NewBrief(s.loadPortions)
	return s, s.rebuildFilter(ctx)
}

// Catalog returns the menu for pricing. After db.Sync in the same transaction, it is what SQL holds.
func (s *Service) Catalog(ctx context.Context, q db.Querier) (*Catalog, error) {
	return s.catalog.Get(ctx, q)
}

// UpdateDishes changes one or several dishes, all or none. Stopping a dish stops its set meals.
func (s *Service) UpdateDishes(ctx context.Context, edits ...dish.Input) error {
	return s.parts.DB.InVersion(ctx, s.parts.Version, func(ctx context.Context, tx *db.Tx) error {
		for _, in := range edits {
			if err := s.ChangeDish(ctx, tx, in); err != nil {
				return err
			}
		}
		return nil
	})
}

// ChangeDish is UpdateDishes's step, for a transaction that has raised the menu version.
func (s *Service) ChangeDish(ctx context.Context, tx *db.Tx, in dish.Input) error {
	d, err := s.parts.Dishes.Change(ctx, tx, in)
	if err != nil || d.Status == toggle.On {
		return err
	}
	return s.parts.Setmeals.StopContaining(ctx, tx, d.ID)
}

// Menu is everything on sale. Categories are in menu order, and items oldest first.
type Menu struct {
	Categories []category.Category `json:"categories"`
	Dishes     []dish.Dish         `json:"dishes"`
	Setmeals   []setmeal.Setmeal   `json:"setmeals"`
}

// readAll reads the menu with what is off sale too.
func (s *Service) readAll(ctx context.Context, q db.Querier) (whole Menu, err error) {
	if whole.Categories, err = s.parts.Categories.All(ctx, q); err != nil {
		return whole, err
	}
	if whole.Dishes, err = s.parts.Dishes.All(ctx, q); err != nil {
		return whole, err
	}
	whole.Setmeals, err = s.parts.Setmeals.All(ctx, q)
	slices.Reverse(whole.Dishes)
	slices.Reverse(whole.Setmeals)
	return whole, err
}

// lists reports whether diners are offered an item.
func (m *Menu) lists(it *category.Item) bool {
	return it.Status == toggle.On && slices.ContainsFunc(m.Categories, func(c category.Category) bool {
		return c.ID == it.CategoryID && c.Status == toggle.On
	})
}
