package admin

import (
	"context"

	"kaifan/internal/category"
	"kaifan/internal/dish"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/image"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/setmeal"
)

type categoryType struct {
	Type category.Type `query:"type" validate:"omitempty,enum"`
}

func categoryRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /category/page", "List categories", s.Categories.Page, clerk, stockNeedsStatus)
	route.Query(g, "GET /category/list", "List the enabled categories", func(ctx context.Context, in categoryType) ([]category.Category, error) {
		return s.Categories.Enabled(ctx, in.Type)
	}, clerk)
	route.Create(g, "POST /category", "Add a category", s.Categories.Create, route.Fails(errs.ErrNameTaken))
	g = g.With(route.Fails(category.ErrNotFound))
	route.Command(g, "PUT /category", "Change a category", s.Categories.Update, route.Fails(errs.ErrNameTaken))
	route.Command(g, "POST /category/status/{status}", "Enable or disable a category", func(ctx context.Context, in statusOfOne) error {
		return s.Categories.Update(ctx, category.Input{ID: in.ID, Status: &in.Status})
	}, stockNeedsStatus)
	route.Command(g, "DELETE /category", "Delete an empty category", func(ctx context.Context, in route.QueryID) error {
		return s.Categories.Delete(ctx, in.ID)
	}, route.Fails(category.ErrInUse))
}

// statusOfMany is the input of a switch for several items.
type statusOfMany struct {
	Status toggle.Status `path:"status" validate:"enum"`
	IDs    []int64       `query:"id" validate:"required,min=1,max=1000"`
}

// statusEdits turns a switch into edits, so that it obeys the same rules as any other.
func statusEdits[Input any](in statusOfMany, edit func(category.ItemInput) Input) []Input {
	edits := make([]Input, len(in.IDs))
	for i, id := range in.IDs {
		edits[i] = edit(category.ItemInput{ID: id, Status: &in.Status})
	}
	return edits
}

type manyIDs struct {
	IDs []int64 `query:"ids" validate:"required,min=1,max=1000"`
}

type dishSearch struct {
	CategoryID int64  `query:"categoryId"`
	Name       string `query:"name" validate:"max=64"`
}

type upload struct {
	File []byte `form:"file" doc:"JPEG, PNG, WebP or GIF, up to 10 MB and 25 megapixels"`
}

func dishRoutes(g route.Group, s *services.Set) {
	route.Query(g, "POST /common/upload", "Upload a picture and get its URL", func(ctx context.Context, in upload) (text.PictureURL, error) {
		return s.Images.Upload(ctx, in.File)
	}, stockNeedsStatus, route.Limit(middleware.LimitUpload), route.Fails(image.ErrUnreadable, image.ErrTooLarge))
	route.Query(g, "GET /dish/page", "List dishes", s.Dishes.Page, clerk, stockNeedsStatus)
	route.Query(g, "GET /dish/list", "List the dishes on sale", func(ctx context.Context, in dishSearch) ([]dish.Dish, error) {
		return s.Dishes.OnSale(ctx, in.CategoryID, in.Name)
	}, clerk)
	writeErrors := route.Fails(errs.ErrNameTaken, category.ErrUnfit)
	route.Create(g, "POST /dish", "Add a dish", s.Dishes.Create, writeErrors)
	g = g.With(route.Fails(dish.ErrNotFound))
	route.QueryByID(g, "GET /dish/{id}", "Read a dish", s.Dishes.Get, clerk)
	route.Command(g, "PUT /dish", "Change a dish", func(ctx context.Context, in dish.Input) error {
		return s.Menu.UpdateDishes(ctx, in)
	}, writeErrors)
	route.Command(g, "POST /dish/status/{status}", "Put dishes on or off sale; stopping one stops its set meals",
		func(ctx context.Context, in statusOfMany) error {
			return s.Menu.UpdateDishes(ctx, statusEdits(in, func(item category.ItemInput) dish.Input { return dish.Input{ItemInput: item} })...)
		})
	route.Command(g, "PUT /dish/soldOut", "Mark a dish or an option as sold out, or as back", s.Dishes.SetSoldOut, clerk, route.Fails(dish.ErrUnknownOption))
	route.Command(g, "DELETE /dish", "Delete dishes, all or none", func(ctx context.Context, in manyIDs) error {
		return s.Dishes.Delete(ctx, in.IDs)
	}, route.Fails(dish.ErrOnSale, dish.ErrInSetmeal))
}

func setmealRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /setmeal/page", "List set meals", s.Setmeals.Page)
	writeErrors := route.Fails(errs.ErrNameTaken, category.ErrUnfit, setmeal.ErrStoppedMember)
	route.Create(g, "POST /setmeal", "Add a set meal", s.Setmeals.Create, writeErrors)
	g = g.With(route.Fails(setmeal.ErrNotFound))
	route.QueryByID(g, "GET /setmeal/{id}", "Read a set meal", s.Setmeals.Get)
	route.Command(g, "PUT /setmeal", "Change a set meal", func(ctx context.Context, in setmeal.Input) error {
		return s.Setmeals.Update(ctx, in)
	}, stockNeedsStatus, writeErrors)
	route.Command(g, "POST /setmeal/status/{status}", "Put set meals on or off sale", func(ctx context.Context, in statusOfMany) error {
		return s.Setmeals.Update(ctx, statusEdits(in, func(item category.ItemInput) setmeal.Input { return setmeal.Input{ItemInput: item} })...)
	}, route.Fails(setmeal.ErrStoppedMember))
	route.Command(g, "DELETE /setmeal", "Delete set meals, all or none", func(ctx context.Context, in manyIDs) error {
		return s.Setmeals.Delete(ctx, in.IDs)
	}, route.Fails(setmeal.ErrOnSale))
}
