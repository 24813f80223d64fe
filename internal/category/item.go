package category

import (
	"context"
	"slices"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
)

// Item is what dishes and set meals have in common as entries under a heading.
type Item struct {
	ID           int64           `db:"id" json:"id"`
	CategoryID   int64           `db:"category_id" json:"categoryId"`
	CategoryName string          `json:"categoryName"`
	Name         string          `db:"name" json:"name"`
	Price        money.Fen       `db:"price" json:"price"`
	Image        text.PictureURL `db:"image" json:"image"`
	Description  string          `db:"description" json:"description"`
	Status       toggle.Status   `db:"status" json:"status" doc:"1 on sale"`
	db.Stamps
}

// ItemInput is what a merchant may write of any item. On update an absent field is left unchanged.
type ItemInput struct {
	ID          int64            `json:"id" doc:"Needed to update"`
	CategoryID  *int64           `json:"categoryId" doc:"Needed to create" example:"1"`
	Name        *string          `json:"name" validate:"omitnil,min=1,max=32" doc:"Needed to create" example:"酸辣粉"`
	Price       *money.Fen       `json:"price" validate:"omitnil,min=1,max=99999999" doc:"Needed to create" example:"16.5"`
	Image       *text.PictureURL `json:"image" validate:"omitnil,max=255,picture"`
	Description *string          `json:"description" validate:"omitnil,max=255"`
	Status      *toggle.Status   `json:"status" validate:"omitnil,enum" doc:"A new item is off sale unless this is 1" example:"1"`
}

// ItemQuery filters a list of items.
type ItemQuery struct {
	page.Request
	Name       string         `query:"name" validate:"max=64"`
	CategoryID int64          `query:"categoryId"`
	Status     *toggle.Status `query:"status" validate:"omitnil,enum"`
}

// Filter turns the query into conditions on an item table.
func (q ItemQuery) Filter() db.Filter {
	var filter db.Filter
	filter.Contains("name", q.Name)
	filter.When(q.CategoryID != 0, "category_id = ?", q.CategoryID)
	filter.When(q.Status != nil, "status = ?", q.Status)
	return filter
}

// NewItem checks that in can make an item, and returns a blank one with an id of its own.
func (s *Service) NewItem(ctx context.Context, tx *db.Tx, in ItemInput) (Item, error) {
	if err := check.Present(in, "categoryId", "name", "price"); err != nil {
		return Item{}, err
	}
	id, err := tx.Reserve(ctx, "item.id", 1)
	return Item{ID: id}, err
}

// NameItems fills in the items' category names.
func (s *Service) NameItems(ctx context.Context, q db.Querier, items []*Item) error {
	ids := make([]int64, len(items))
	for i, item := range items {
		ids[i] = item.CategoryID
	}
	slices.Sort(ids)
	byID, err := s.ByID(ctx, q, slices.Compact(ids))
	for _, item := range items {
		if c := byID[item.CategoryID]; c != nil {
			item.CategoryName = c.Name
		}
	}
	return err
}
