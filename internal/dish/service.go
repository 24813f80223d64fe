package dish

import (
	"context"
	"errors"
	"slices"

	"kaifan/internal/category"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/trail"
)

// Service manages dishes. Changes that reach set meals are entered through package menu.
type Service struct {
	db          *db.DB
	menuVersion *db.Counter
	categories  *category.Service
}

// New returns the service. Every change raises menuVersion.
func New(d *db.DB, menuVersion *db.Counter, categories *category.Service) *Service {
	return &Service{d, menuVersion, categories}
}

// Get returns one dish.
func (s *Service) Get(ctx context.Context, id int64) (Dish, error) {
	d, err := dishes.Get(ctx, s.db, id)
	if err != nil {
		return d, err
	}
	found := []Dish{d}
	err = s.complete(ctx, s.db, found)
	return found[0], err
}

// Page lists dishes, newest first.
func (s *Service) Page(ctx context.Context, q category.ItemQuery) (page.Of[Dish], error) {
	found, err := dishes.Page(ctx, s.db, q.Filter(), "id DESC", q.Request)
	if err != nil {
		return found, err
	}
	return found, s.complete(ctx, s.db, found.Records)
}

// OnSale lists the dishes on sale, newest first, in one category (or with 0 in any) and by part of their name.
func (s *Service) OnSale(ctx context.Context, categoryID int64, name string) ([]Dish, error) {
	return s.list(ctx, s.db, category.ItemQuery{CategoryID: categoryID, Name: name, Status: new(toggle.On)}.Filter())
}

// All lists every dish, newest first.
func (s *Service) All(ctx context.Context, q db.Querier) ([]Dish, error) {
	return s.list(ctx, q, db.Filter{})
}

// ByID reads some dishes, without category names and flavours.
func (s *Service) ByID(ctx context.Context, q db.Querier, ids []int64) (map[int64]*Dish, error) {
	return dishes.Keyed(ctx, q, func(d *Dish) int64 { return d.ID }, "id IN (?)", ids)
}

func (s *Service) list(ctx context.Context, q db.Querier, filter db.Filter) ([]Dish, error) {
	found, err := dishes.All(ctx, q, filter.SQL()+" ORDER BY id DESC", filter.Args...)
	if err != nil {
		return nil, err
	}
	return found, s.complete(ctx, q, found)
}

func (s *Service) complete(ctx context.Context, q db.Querier, found []Dish) (err error) {
	items := make([]*category.Item, len(found))
	for i := range found {
		items[i] = &found[i].Item
		if found[i].Flavors, err = found[i].OptionGroups.flavors(found[i].ID); err != nil {
			return err
		}
	}
	return s.categories.NameItems(ctx, q, items)
}

// Create adds a dish and returns its id.
func (s *Service) Create(ctx context.Context, in Input) (id int64, err error) {
	err = s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		id, err = s.Insert(ctx, tx, in)
		return err
	})
	return id, err
}

// Insert is Create's step, for a transaction that has raised the menu version.
func (s *Service) Insert(ctx context.Context, tx *db.Tx, in Input) (int64, error) {
	item, err := s.categories.NewItem(ctx, tx, in.ItemInput)
	if err != nil {
		return 0, err
	}
	d := Dish{Item: item}
	if err := s.apply(ctx, tx, &d, in); err != nil {
		return 0, err
	}
	if err := dishes.Insert(ctx, tx, &d); err != nil {
		return 0, db.NameTaken(err, "name", d.Name)
	}
	return d.ID, trail.Record(ctx, tx, "dish.create", d.Name, d.Price.String())
}

// Change edits a dish, in a transaction that has raised the menu version, and returns it.
func (s *Service) Change(ctx context.Context, tx *db.Tx, in Input) (Dish, error) {
	if err := check.Present(in, "id"); err != nil {
		return Dish{}, err
	}
	d, err := dishes.Lock(ctx, tx, in.ID)
	if err != nil {
		return d, err
	}
	before := d
	if err := s.apply(ctx, tx, &d, in); err != nil {
		return d, err
	}
	if err := dishes.Save(ctx, tx, &d); err != nil {
		return d, db.NameTaken(err, "name", d.Name)
	}
	if err := trail.RecordChange(ctx, tx, "dish.price", d.Name, before.Price, d.Price); err != nil {
		return d, err
	}
	return d, trail.RecordChange(ctx, tx, "dish.option_price", d.Name, before.OptionGroups.surcharges(), d.OptionGroups.surcharges())
}

func (s *Service) apply(ctx context.Context, tx *db.Tx, d *Dish, in Input) (err error) {
	patch.Apply(d, in)
	if err := s.categories.Require(ctx, tx, d.CategoryID, category.Dishes); err != nil {
		return err
	}
	groups := d.OptionGroups.clone()
	if in.OptionGroups != nil {
		groups = in.OptionGroups.clone()
	}
	if err := groups.check(); err != nil {
		return err
	}
	if in.Flavors != nil {
		if groups, err = groups.withFlavors(in.Flavors, d.OptionGroups); err != nil {
			return err
		}
	}
	groups.inherit(d.OptionGroups)
	d.OptionGroups = groups
	for _, id := range groups.unnumbered() {
		if *id, err = tx.Reserve(ctx, "option.id", 1); err != nil {
			return err
		}
	}
	return nil
}

// SetSoldOut marks a dish or an option.
func (s *Service) SetSoldOut(ctx context.Context, in SoldOutInput) error {
	return s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		return dishes.Change(ctx, tx, in.ID, func(d *Dish) error {
			if in.OptionID == 0 {
				d.SoldOut = *in.SoldOut
				return nil
			}
			option := d.OptionGroups.option(in.OptionID)
			if option == nil {
				return ErrUnknownOption.With(d.Name).At("optionId")
			}
			option.SoldOut = *in.SoldOut
			return nil
		})
	})
}

// Delete removes all of the dishes, or none if one is on sale or in a set meal.
func (s *Service) Delete(ctx context.Context, ids []int64) error {
	return s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
			d, err := dishes.Delete(ctx, tx, id)
			switch {
			case d.Status == toggle.On:
				return ErrOnSale
			case errors.Is(err, db.ErrReferenced):
				return ErrInSetmeal
			case err != nil:
				return err
			}
			if err := trail.Record(ctx, tx, "dish.delete", d.Name, ""); err != nil {
				return err
			}
		}
		return nil
	})
}
