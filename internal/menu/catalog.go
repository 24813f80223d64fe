package menu

import (
	"context"
	"slices"

	"kaifan/internal/category"
	"kaifan/internal/dish"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/setmeal"
	"kaifan/internal/stock"
)

// Refusals of something that cannot be ordered.
var (
	ErrNotFound = errs.New(errs.NotFound, "menu.not_found", "商品不存在或已下架", "That item is not on the menu.")
	ErrOffSale  = errs.New(errs.Conflict, "menu.off_sale", "「%s」已下架", "%s is no longer on sale.")
	ErrSoldOut  = errs.New(errs.Conflict, "menu.sold_out", "「%s」已售罄", "%s is sold out.")
	ErrFewLeft  = errs.New(errs.Conflict, "menu.few_left", "「%s」仅剩 %d 份", "%s has only %d left.")

	needsOneItem = errs.Rule("与 setmealId 应填且只填一个", "or setmealId is required, but not both")
)

// Ref names a dish or a set meal.
type Ref struct {
	DishID    *int64 `db:"dish_id" json:"dishId" patch:"-" example:"1"`
	SetmealID *int64 `db:"setmeal_id" json:"setmealId" patch:"-"`
}

// Check refuses a Ref that does not name exactly one item.
func (r Ref) Check() error {
	if (r.DishID == nil) == (r.SetmealID == nil) {
		return check.Field("dishId", needsOneItem)
	}
	return nil
}

// ID returns the id of a checked Ref. Dishes and set meals never share one.
func (r Ref) ID() int64 {
	if r.DishID != nil {
		return *r.DishID
	}
	return *r.SetmealID
}

// Catalog is the whole menu at one version, for pricing. It is shared, so nobody changes it.
type Catalog struct {
	whole Menu
	items map[int64]*item
}

type item struct {
	*category.Item
	// dish is nil for a set meal.
	dish     *dish.Dish
	listed   bool
	portions []portion
}

// portion is how much of a dish one item uses.
type portion struct {
	dish  *dish.Dish
	count int
}

func (s *Service) loadCatalog(ctx context.Context, q db.Querier) (*Catalog, error) {
	whole, err := s.readAll(ctx, q)
	if err != nil {
		return nil, err
	}
	c := &Catalog{whole: whole, items: map[int64]*item{}}
	for i := range whole.Dishes {
		d := &whole.Dishes[i]
		c.items[d.ID] = &item{Item: &d.Item, dish: d, listed: whole.lists(&d.Item), portions: []portion{{d, 1}}}
	}
	for i := range whole.Setmeals {
		c.addSetmeal(&whole.Setmeals[i], whole.lists(&whole.Setmeals[i].Item))
	}
	return c, nil
}

func (c *Catalog) addSetmeal(meal *setmeal.Setmeal, listed bool) {
	entry := &item{Item: &meal.Item, listed: listed}
	for _, m := range meal.Members {
		member := c.items[m.DishID]
		if member == nil || member.Status == toggle.Off { // Read while the menu was changing.
			entry.listed = false
			continue
		}
		entry.portions = append(entry.portions, portion{member.dish, m.Copies})
	}
	c.items[meal.ID] = entry
}

// Pick is an item with its options, checked and priced.
type Pick struct {
	Ref
	Name      string
	Image     text.PictureURL
	UnitPrice money.Fen
	Choice    dish.Choice
	portions  []portion
}

// Pick checks that an item can be ordered with these options, given by id or else as a label.
func (c *Catalog) Pick(ref Ref, optionIDs []int64, label string) (pick Pick, err error) {
	it := c.items[ref.ID()]
	switch {
	case it == nil || (it.dish == nil) != (ref.DishID == nil):
		return pick, ErrNotFound
	case !it.listed:
		return pick, ErrOffSale.With(it.Name)
	case it.soldOut():
		return pick, ErrSoldOut.With(it.Name)
	}
	pick = Pick{Ref: ref, Name: it.Name, Image: it.Image, UnitPrice: it.Price, portions: it.portions}
	if it.dish == nil {
		if len(optionIDs) > 0 {
			err = dish.ErrUnknownOption.With(it.Name)
		}
		return pick, err
	}
	if len(optionIDs) == 0 {
		if optionIDs, err = it.dish.OptionsNamed(label); err != nil {
			return pick, err
		}
	}
	pick.Choice, err = it.dish.Choose(optionIDs)
	pick.UnitPrice += pick.Choice.Surcharge
	return pick, err
}

func (it *item) soldOut() bool {
	return slices.ContainsFunc(it.portions, func(p portion) bool { return p.dish.SoldOut })
}

// Needs returns the limited stock that count of this pick use on a business day.
func (p *Pick) Needs(day clock.Day, count int) []stock.Need {
	var needs []stock.Need
	for _, part := range p.portions {
		if part.dish.DailyStock == nil {
			continue
		}
		needs = append(needs, stock.Need{
			Key: stock.DishKey(day, part.dish.ID), Units: part.count * count, Limit: *part.dish.DailyStock,
			Short: func(left int) *errs.Error {
				if left == 0 {
					return ErrSoldOut.With(part.dish.Name)
				}
				return ErrFewLeft.With(part.dish.Name, left)
			},
		})
	}
	return needs
}
