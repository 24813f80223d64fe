package setmeal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"kaifan/internal/category"
	"kaifan/internal/dish"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/trail"
)

var unknownDish = errs.Rule("不存在", "is not a dish")

// Service manages set meals.
type Service struct {
	db          *db.DB
	menuVersion *db.Counter
	categories  *category.Service
	dishes      *dish.Service
}

// New returns the service. Every change raises menuVersion.
func New(d *db.DB, menuVersion *db.Counter, categories *category.Service, dishes *dish.Service) *Service {
	return &Service{d, menuVersion, categories, dishes}
}

// Get returns one set meal.
func (s *Service) Get(ctx context.Context, id int64) (Setmeal, error) {
	found, err := s.list(ctx, s.db, "id = ?", id)
	if err != nil {
		return Setmeal{}, err
	}
	if len(found) == 0 {
		return Setmeal{}, ErrNotFound
	}
	return found[0], nil
}

// Page lists set meals, newest first.
func (s *Service) Page(ctx context.Context, q category.ItemQuery) (page.Of[Setmeal], error) {
	found, err := setmeals.Page(ctx, s.db, q.Filter(), "id DESC", q.Request)
	if err != nil {
		return found, err
	}
	return found, s.complete(ctx, s.db, found.Records)
}

// OnSale lists a category's set meals that are on sale, newest first.
func (s *Service) OnSale(ctx context.Context, categoryID int64) ([]Setmeal, error) {
	return s.list(ctx, s.db, "category_id = ? AND status = ?", categoryID, toggle.On)
}

// All lists every set meal, newest first.
func (s *Service) All(ctx context.Context, q db.Querier) ([]Setmeal, error) {
	return s.list(ctx, q, "TRUE")
}

func (s *Service) list(ctx context.Context, q db.Querier, condition string, args ...any) ([]Setmeal, error) {
	found, err := setmeals.All(ctx, q, condition+" ORDER BY id DESC", args...)
	if err != nil {
		return nil, err
	}
	return found, s.complete(ctx, q, found)
}

func (s *Service) complete(ctx context.Context, q db.Querier, found []Setmeal) error {
	if len(found) == 0 {
		return nil
	}
	items, ids, byID := make([]*category.Item, len(found)), make([]int64, len(found)), map[int64]*Setmeal{}
	for i := range found {
		items[i], ids[i], byID[found[i].ID] = &found[i].Item, found[i].ID, &found[i]
	}
	all, dishes, err := s.membersOf(ctx, q, ids)
	if err != nil {
		return err
	}
	for _, m := range all {
		if d := dishes[m.DishID]; d != nil {
			m.Name, m.Price, m.Image, m.Description = d.Name, d.Price, d.Image, d.Description
		}
		byID[m.SetmealID].Members = append(byID[m.SetmealID].Members, m)
	}
	return s.categories.NameItems(ctx, q, items)
}

func (s *Service) membersOf(ctx context.Context, q db.Querier, setmealIDs []int64) ([]Member, map[int64]*dish.Dish, error) {
	all, err := members.All(ctx, q, "setmeal_id IN (?) ORDER BY id", setmealIDs)
	if err != nil {
		return nil, nil, err
	}
	dishIDs := make([]int64, len(all))
	for i, m := range all {
		dishIDs[i] = m.DishID
	}
	slices.Sort(dishIDs)
	dishes, err := s.dishes.ByID(ctx, q, slices.Compact(dishIDs))
	return all, dishes, err
}

// Create adds a set meal and returns its id.
func (s *Service) Create(ctx context.Context, in Input) (id int64, err error) {
	if err := check.Present(in, "setmealDishes"); err != nil {
		return 0, err
	}
	err = s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		item, err := s.categories.NewItem(ctx, tx, in.ItemInput)
		if err != nil {
			return err
		}
		id = item.ID
		meal := Setmeal{Item: item}
		if err := s.write(ctx, tx, &meal, in, setmeals.Insert); err != nil {
			return err
		}
		return trail.Record(ctx, tx, "setmeal.create", meal.Name, meal.Price.String())
	})
	return id, err
}

// Update changes one or several set meals, all or none.
func (s *Service) Update(ctx context.Context, edits ...Input) error {
	return s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		for _, in := range edits {
			if err := s.change(ctx, tx, in); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) change(ctx context.Context, tx *db.Tx, in Input) error {
	if err := check.Present(in, "id"); err != nil {
		return err
	}
	meal, err := setmeals.Lock(ctx, tx, in.ID)
	if err != nil {
		return err
	}
	before := meal.Price
	if err := s.write(ctx, tx, &meal, in, setmeals.Save); err != nil {
		return err
	}
	return trail.RecordChange(ctx, tx, "setmeal.price", meal.Name, before, meal.Price)
}

// write applies every rule, whichever route the edit came by.
func (s *Service) write(ctx context.Context, tx *db.Tx, meal *Setmeal, in Input, store func(context.Context, *db.Tx, *Setmeal) error) error {
	patch.Apply(meal, in)
	if err := s.categories.Require(ctx, tx, meal.CategoryID, category.Setmeals); err != nil {
		return err
	}
	if err := store(ctx, tx, meal); err != nil {
		return db.NameTaken(err, "name", meal.Name)
	}
	if in.Members != nil {
		if err := replaceMembers(ctx, tx, meal.ID, in.Members); err != nil {
			return err
		}
	}
	_, dishes, err := s.membersOf(ctx, tx, []int64{meal.ID})
	for _, d := range dishes {
		if meal.Status == toggle.On && d.Status == toggle.Off {
			return ErrStoppedMember
		}
	}
	return err
}

func replaceMembers(ctx context.Context, tx *db.Tx, setmealID int64, wanted []MemberInput) error {
	if _, err := tx.Exec(ctx, "DELETE FROM setmeal_dishes WHERE setmeal_id = ?", setmealID); err != nil {
		return err
	}
	for i, m := range wanted {
		err := members.Insert(ctx, tx, &Member{SetmealID: setmealID, DishID: m.DishID, Copies: m.Copies})
		if errors.Is(err, db.ErrReferenced) {
			return check.Field(fmt.Sprintf("setmealDishes.%d.dishId", i), unknownDish)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// StopContaining takes off sale the set meals that hold a dish.
func (s *Service) StopContaining(ctx context.Context, tx *db.Tx, dishID int64) error {
	affected, err := setmeals.All(ctx, tx, "status = ? AND id IN (SELECT setmeal_id FROM setmeal_dishes WHERE dish_id = ?)", toggle.On, dishID)
	if err != nil {
		return err
	}
	for _, meal := range affected {
		meal.Status = toggle.Off
		if err := setmeals.Save(ctx, tx, &meal); err != nil {
			return err
		}
	}
	return nil
}

// Delete removes all of the set meals, or none if one is on sale.
func (s *Service) Delete(ctx context.Context, ids []int64) error {
	return s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
			meal, err := setmeals.Delete(ctx, tx, id)
			if err != nil {
				return err
			}
			if meal.Status == toggle.On {
				return ErrOnSale
			}
			if err := trail.Record(ctx, tx, "setmeal.delete", meal.Name, ""); err != nil {
				return err
			}
		}
		return nil
	})
}
