// Package setmeal holds set meals: several dishes at one price.
package setmeal

import (
	"kaifan/internal/category"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
)

// Refusals about set meals.
var (
	ErrNotFound      = errs.New(errs.NotFound, "setmeal.not_found", "套餐不存在", "There is no such set meal.")
	ErrOnSale        = errs.New(errs.Conflict, "setmeal.on_sale", "起售中的套餐不能删除", "A set meal that is on sale cannot be deleted.")
	ErrStoppedMember = errs.New(errs.Conflict, "setmeal.stopped_member", "套餐内包含未启售菜品，无法启售", "The set meal has a dish that is not on sale.")
)

// Setmeal is a set meal. It is on sale only while all its dishes are.
type Setmeal struct {
	category.Item
	Members []Member `json:"setmealDishes"`
}

// Member is a dish in a set meal. All but the count is read from the dish.
type Member struct {
	ID          int64           `db:"id" json:"id"`
	SetmealID   int64           `db:"setmeal_id" json:"setmealId"`
	DishID      int64           `db:"dish_id" json:"dishId"`
	Copies      int             `db:"copies" json:"copies"`
	Name        string          `json:"name"`
	Price       money.Fen       `json:"price"`
	Image       text.PictureURL `json:"image"`
	Description string          `json:"description"`
}

// Input is what a merchant may write.
type Input struct {
	category.ItemInput
	Members []MemberInput `json:"setmealDishes" patch:"-" validate:"omitnil,min=1,max=50,unique=DishID,dive" doc:"Needed to create. Replaces every member"`
}

// MemberInput puts a dish in a set meal.
type MemberInput struct {
	DishID int64 `json:"dishId" validate:"required" example:"1"`
	Copies int   `json:"copies" validate:"required,min=1,max=99" example:"1"`
}

var (
	setmeals = db.NewTable[Setmeal]("setmeals", ErrNotFound)
	members  = db.NewTable[Member]("setmeal_dishes", nil)
)
