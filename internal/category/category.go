// Package category holds the headings of the menu.
package category

import (
	"context"
	"errors"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/toggle"
)

// Type says what a category holds.
type Type int

// The types of category.
const (
	Dishes   Type = 1
	Setmeals Type = 2
)

// Enum lists the types.
func (Type) Enum() []any { return []any{Dishes, Setmeals} }

var contents = map[Type]errs.Text{Dishes: {ZH: "菜品", EN: "dishes"}, Setmeals: {ZH: "套餐", EN: "set meals"}}

// Refusals about categories.
var (
	ErrNotFound = errs.New(errs.NotFound, "category.not_found", "分类不存在", "There is no such category.")
	ErrInUse    = errs.New(errs.Conflict, "category.in_use", "当前分类关联了%s,不能删除", "The category still has %s.")
	ErrUnfit    = errs.New(errs.Invalid, "category.unfit", "请选择一个%s分类（categoryId）", "categoryId must be a category of %s.").At("categoryId")
)

// Category is a heading. Disabling it takes its items off the menu.
type Category struct {
	ID     int64         `db:"id" json:"id"`
	Type   Type          `db:"type" json:"type" doc:"1 dishes, 2 set meals"`
	Name   string        `db:"name" json:"name"`
	Sort   int           `db:"sort" json:"sort"`
	Status toggle.Status `db:"status" json:"status"`
	db.Stamps
}

// Input is what a merchant may write. On update an absent field is left unchanged.
type Input struct {
	ID     int64          `json:"id" doc:"Needed to update"`
	Type   Type           `json:"type" validate:"omitempty,enum" doc:"Needed to create; never changes" example:"1"`
	Name   *string        `json:"name" validate:"omitnil,min=1,max=32" doc:"Needed to create" example:"凉菜"`
	Sort   *int           `json:"sort" validate:"omitnil,min=0,max=9999" example:"5"`
	Status *toggle.Status `json:"status" validate:"omitnil,enum" doc:"A new category is disabled unless this is 1"`
}

// Query filters the list of categories.
type Query struct {
	page.Request
	Name string `query:"name" validate:"max=64"`
	Type Type   `query:"type" validate:"omitempty,enum"`
}

const menuOrder = "sort, id DESC"

var categories = db.NewTable[Category]("categories", ErrNotFound)

// Service manages categories.
type Service struct {
	db          *db.DB
	menuVersion *db.Counter
}

// New returns the service. Every change raises menuVersion.
func New(d *db.DB, menuVersion *db.Counter) *Service { return &Service{d, menuVersion} }

// Page lists categories in menu order.
func (s *Service) Page(ctx context.Context, q Query) (page.Of[Category], error) {
	var filter db.Filter
	filter.Contains("name", q.Name)
	filter.When(q.Type != 0, "type = ?", q.Type)
	return categories.Page(ctx, s.db, filter, menuOrder, q.Request)
}

// Enabled lists the enabled categories of one type, or with 0 of both, in menu order.
func (s *Service) Enabled(ctx context.Context, of Type) ([]Category, error) {
	return categories.All(ctx, s.db, "status = ? AND ? IN (0, type) ORDER BY "+menuOrder, toggle.On, of)
}

// Get returns one category.
func (s *Service) Get(ctx context.Context, id int64) (Category, error) {
	return categories.Get(ctx, s.db, id)
}

// All lists every category in menu order.
func (s *Service) All(ctx context.Context, q db.Querier) ([]Category, error) {
	return categories.All(ctx, q, "TRUE ORDER BY "+menuOrder)
}

// ByID reads some categories.
func (s *Service) ByID(ctx context.Context, q db.Querier, ids []int64) (map[int64]*Category, error) {
	return categories.Keyed(ctx, q, func(c *Category) int64 { return c.ID }, "id IN (?)", ids)
}

// Require refuses unless id is a category of the given type.
func (s *Service) Require(ctx context.Context, tx *db.Tx, id int64, of Type) error {
	c, err := categories.Get(ctx, tx, id)
	if errors.Is(err, ErrNotFound) || err == nil && c.Type != of {
		return ErrUnfit.With(contents[of])
	}
	return err
}

// Create adds a category and returns its id.
func (s *Service) Create(ctx context.Context, in Input) (id int64, err error) {
	err = s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		id, err = s.Insert(ctx, tx, in)
		return err
	})
	return id, err
}

// Insert is Create's step, for a transaction that has raised the menu version.
func (s *Service) Insert(ctx context.Context, tx *db.Tx, in Input) (int64, error) {
	if err := check.Present(in, "type", "name"); err != nil {
		return 0, err
	}
	c := Category{Type: in.Type}
	patch.Apply(&c, in)
	err := categories.Insert(ctx, tx, &c)
	return c.ID, db.NameTaken(err, "name", c.Name)
}

// Update changes a category.
func (s *Service) Update(ctx context.Context, in Input) error {
	if err := check.Present(in, "id"); err != nil {
		return err
	}
	return s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		c, err := categories.Lock(ctx, tx, in.ID)
		if err != nil {
			return err
		}
		patch.Apply(&c, in)
		return db.NameTaken(categories.Save(ctx, tx, &c), "name", c.Name)
	})
}

// Delete removes an empty category.
func (s *Service) Delete(ctx context.Context, id int64) error {
	return s.db.InVersion(ctx, s.menuVersion, func(ctx context.Context, tx *db.Tx) error {
		c, err := categories.Delete(ctx, tx, id)
		if errors.Is(err, db.ErrReferenced) {
			return ErrInUse.With(contents[c.Type])
		}
		return err
	})
}
