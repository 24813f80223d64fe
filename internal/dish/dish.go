// Package dish holds dishes and their options.
package dish

import (
	"kaifan/internal/category"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/patch"
)

// Refusals about dishes.
var (
	ErrNotFound  = errs.New(errs.NotFound, "dish.not_found", "菜品不存在", "There is no such dish.")
	ErrOnSale    = errs.New(errs.Conflict, "dish.on_sale", "起售中的菜品不能删除", "A dish that is on sale cannot be deleted.")
	ErrInSetmeal = errs.New(errs.Conflict, "dish.in_setmeal", "当前菜品关联了套餐,不能删除", "A dish that is in a set meal cannot be deleted.")
)

// Dish is something to order.
type Dish struct {
	category.Item
	SoldOut      bool     `db:"sold_out" json:"soldOut" doc:"Set by staff, until they clear it"`
	DailyStock   *int     `db:"daily_stock" json:"dailyStock" doc:"Portions each business day; null for unlimited"`
	OptionGroups Groups   `db:"option_groups" json:"optionGroups"`
	Flavors      []Flavor `json:"flavors" doc:"The free, pick-one groups of optionGroups"`
}

// Input is what a merchant may write.
type Input struct {
	category.ItemInput
	DailyStock   patch.Nullable[int] `json:"dailyStock" validate:"omitempty,min=0,max=10000000" doc:"null for unlimited"`
	OptionGroups Groups              `json:"optionGroups" patch:"-" validate:"max=20,dive" doc:"Replaces every group"`
	Flavors      []Flavor            `json:"flavors" patch:"-" validate:"max=20,dive" doc:"Replaces the free, pick-one groups only"`
}

// SoldOutInput marks a dish, or one of its options, as sold out or available again.
type SoldOutInput struct {
	ID       int64 `json:"id" validate:"required" example:"1"`
	OptionID int64 `json:"optionId" doc:"Absent for the whole dish"`
	SoldOut  *bool `json:"soldOut" validate:"required" example:"true"`
}

var dishes = db.NewTable[Dish]("dishes", ErrNotFound)
