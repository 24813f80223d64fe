package menu

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"kaifan/internal/category"
	"kaifan/internal/dish"
	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/wire"
	"kaifan/internal/setmeal"
)

// Jitter keeps entries that were filled together from expiring together.
var (
	dishTTL    = cache.TTL{Base: 30 * time.Minute, Jitter: 5 * time.Minute}
	setmealTTL = cache.TTL{Base: 30 * time.Minute, Jitter: 10 * time.Minute}
)

// view reads one reply through the cache. Its key carries the menu version, so a change needs no
// deleting, and a slow reader can only fill a key that nobody asks for any more.
func view[T any](ctx context.Context, s *Service, name string, id int64, ttl cache.TTL, load func(context.Context) (data T, empty bool, err error)) (wire.Ready[T], error) {
	key := "menu:" + s.parts.Format + ":" + strconv.FormatInt(s.parts.Version.Seen(), 10) + ":" + name + ":" + strconv.FormatInt(id, 10) + ":" + s.parts.Codec.Variant()
	entry, err := s.parts.Cache.Get(ctx, key, ttl, func(ctx context.Context) ([]byte, bool, error) {
		data, empty, err := load(ctx)
		if errs.IsKind(err, errs.NotFound) {
			return wire.NoData.Body, true, nil
		}
		if err != nil {
			return nil, false, err
		}
		body, err := s.parts.Codec.Success(data)
		return body, empty, err
	})
	if err == nil && entry.ETag == wire.NoData.ETag {
		err = ErrNotFound
	}
	return wire.Ready[T]{Entry: entry}, err
}

// Whole returns everything on sale.
func (s *Service) Whole(ctx context.Context) (wire.Ready[Menu], error) {
	return view(ctx, s, "whole", 0, dishTTL, func(ctx context.Context) (Menu, bool, error) {
		catalog, err := s.Catalog(ctx, s.parts.DB)
		if err != nil {
			return Menu{}, false, err
		}
		m := catalog.whole
		m.Dishes = slices.DeleteFunc(slices.Clone(m.Dishes), func(d dish.Dish) bool { return !m.lists(&d.Item) })
		m.Setmeals = slices.DeleteFunc(slices.Clone(m.Setmeals), func(meal setmeal.Setmeal) bool { return !m.lists(&meal.Item) })
		m.Categories = slices.DeleteFunc(slices.Clone(m.Categories), func(c category.Category) bool { return c.Status == toggle.Off })
		return m, len(m.Categories) == 0, nil
	})
}

// Categories returns the enabled categories of one type, or with 0 of both.
func (s *Service) Categories(ctx context.Context, of category.Type) (wire.Ready[[]category.Category], error) {
	return view(ctx, s, "categories", int64(of), dishTTL, func(ctx context.Context) ([]category.Category, bool, error) {
		found, err := s.parts.Categories.Enabled(ctx, of)
		return found, len(found) == 0, err
	})
}

// Dishes returns a category's dishes that are on sale.
func (s *Service) Dishes(ctx context.Context, categoryID int64) (wire.Ready[[]dish.Dish], error) {
	return listIn(ctx, s, "dishes", categoryID, dishTTL, func(ctx context.Context) ([]dish.Dish, error) {
		return s.parts.Dishes.OnSale(ctx, categoryID, "")
	})
}

// Setmeals returns a category's set meals that are on sale.
func (s *Service) Setmeals(ctx context.Context, categoryID int64) (wire.Ready[[]setmeal.Setmeal], error) {
	return listIn(ctx, s, "setmeals", categoryID, setmealTTL, func(ctx context.Context) ([]setmeal.Setmeal, error) {
		return s.parts.Setmeals.OnSale(ctx, categoryID)
	})
}

// listIn lists a category's items oldest first. An unknown or disabled category has none.
func listIn[T any](ctx context.Context, s *Service, name string, categoryID int64, ttl cache.TTL, newestFirst func(context.Context) ([]T, error)) (wire.Ready[[]T], error) {
	if !s.mayExist(categoryKind, categoryID) {
		return wire.Ready[[]T]{Entry: wire.EmptyList}, nil
	}
	return view(ctx, s, name, categoryID, ttl, func(ctx context.Context) ([]T, bool, error) {
		if err := s.requireEnabled(ctx, categoryID); err != nil {
			if errs.IsKind(err, errs.NotFound) {
				err = nil
			}
			return nil, true, err
		}
		found, err := newestFirst(ctx)
		slices.Reverse(found)
		return found, len(found) == 0, err
	})
}

// Dish returns a dish that is on sale.
func (s *Service) Dish(ctx context.Context, id int64) (wire.Ready[dish.Dish], error) {
	if !s.mayExist(itemKind, id) {
		return wire.Ready[dish.Dish]{}, ErrNotFound
	}
	return view(ctx, s, "dish", id, dishTTL, func(ctx context.Context) (dish.Dish, bool, error) {
		d, err := s.parts.Dishes.Get(ctx, id)
		if err != nil {
			return d, false, err
		}
		return d, false, s.requireListed(ctx, &d.Item)
	})
}

// Contents returns the dishes of a set meal that is on sale. Any other id has none.
func (s *Service) Contents(ctx context.Context, id int64) (wire.Ready[[]setmeal.Member], error) {
	none := wire.Ready[[]setmeal.Member]{Entry: wire.EmptyList}
	if !s.mayExist(itemKind, id) {
		return none, nil
	}
	contents, err := view(ctx, s, "contents", id, setmealTTL, func(ctx context.Context) ([]setmeal.Member, bool, error) {
		meal, err := s.parts.Setmeals.Get(ctx, id)
		if err != nil {
			return nil, false, err
		}
		return meal.Members, false, s.requireListed(ctx, &meal.Item)
	})
	if errors.Is(err, ErrNotFound) {
		return none, nil
	}
	return contents, err
}

func (s *Service) requireListed(ctx context.Context, it *category.Item) error {
	if it.Status == toggle.Off {
		return ErrNotFound
	}
	return s.requireEnabled(ctx, it.CategoryID)
}

func (s *Service) requireEnabled(ctx context.Context, categoryID int64) error {
	c, err := s.parts.Categories.Get(ctx, categoryID)
	if err == nil && c.Status == toggle.Off {
		return ErrNotFound
	}
	return err
}
