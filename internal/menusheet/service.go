// Package menusheet brings dishes in from an .xlsx workbook, and writes them out to one.
package menusheet

import (
	"context"
	"time"

	"kaifan/internal/category"
	"kaifan/internal/dish"
	"kaifan/internal/menu"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/turns"
)

const (
	readTime = 10 * time.Second
	// importTime covers waiting, reading and saving, and ends before the console gives up on its request.
	importTime = 27 * time.Second
	maxSort    = 9999
)

// Refusals of a workbook.
var (
	ErrNotWorkbook = errs.New(errs.Invalid, "import.not_xlsx", "无法读取这个文件。请用 Excel 或 WPS 打开，另存为不带密码的 .xlsx 后再导入",
		"This file cannot be read. Open it in a spreadsheet program and save it as .xlsx, without a password.").At("file")
	ErrTooLarge = errs.New(errs.TooLarge, "import.too_large", "表格太大：%s", "The workbook is too large: %s.").At("file")
	ErrNoHeader = errs.New(errs.Invalid, "import.no_header", "找不到「%s」列。可见工作表的前 %d 行里，应有一行写着 分类、名称、价格",
		"No column is headed %s. One of the first %d rows of a visible sheet must hold 分类, 名称 and 价格 (or Category, Name and Price).").At("file")
	ErrBadCells = errs.New(errs.Invalid, "import.bad_cells", "有 %d 处需要修改，没有导入任何内容。%s", "Nothing was imported. Cells to correct: %d. %s").At("file")
)

// Parts are what a menu is read from and saved through.
type Parts struct {
	DB *db.DB
	// Version is the menu's.
	Version    *db.Counter
	Categories *category.Service
	Dishes     *dish.Service
	Menu       *menu.Service
}

// Service imports and exports the menu.
type Service struct {
	parts Parts
	// reading admits one workbook at a time, which bounds the memory that they take.
	reading turns.Limit
}

// New returns the service.
func New(parts Parts) *Service { return &Service{parts, turns.New(1, readTime)} }

// Preview says what Import would do, or why it would refuse.
func (s *Service) Preview(ctx context.Context, file []byte) (Plan, error) {
	c, err := s.read(ctx, file)
	if err != nil {
		return Plan{}, err
	}
	return s.plan(ctx, s.parts.DB, c)
}

// Import adds the dishes whose names are new and changes the others, all or none.
func (s *Service) Import(ctx context.Context, file []byte) (Plan, error) {
	ctx, cancel := context.WithTimeout(ctx, importTime)
	defer cancel()
	c, err := s.read(ctx, file)
	if err != nil {
		return Plan{}, err
	}
	p, err := s.soundPlan(ctx, s.parts.DB, c)
	if err != nil || len(p.Dishes) == 0 {
		return p, err
	}
	err = s.parts.DB.InVersion(ctx, s.parts.Version, func(ctx context.Context, tx *db.Tx) error {
		// The menu is locked only now, and may have changed.
		if p, err = s.soundPlan(ctx, tx, c); err != nil {
			return err
		}
		return s.save(ctx, tx, p)
	})
	return p, err
}

func (s *Service) read(ctx context.Context, file []byte) (*content, error) {
	if err := s.reading.Take(ctx); err != nil {
		return nil, err
	}
	defer s.reading.Release()
	ctx, cancel := context.WithTimeout(ctx, readTime)
	defer cancel()
	return readWorkbook(ctx, file)
}

func (s *Service) load(ctx context.Context, q db.Querier) ([]category.Category, []dish.Dish, error) {
	// Dishes come first, so that the category of each is among those read.
	dishes, err := s.parts.Dishes.All(ctx, q)
	if err != nil {
		return nil, nil, err
	}
	categories, err := s.parts.Categories.All(ctx, q)
	return categories, dishes, err
}

func (s *Service) plan(ctx context.Context, q db.Querier, c *content) (Plan, error) {
	categories, dishes, err := s.load(ctx, q)
	return compare(c, categories, dishes), err
}

func (s *Service) soundPlan(ctx context.Context, q db.Querier, c *content) (Plan, error) {
	p, err := s.plan(ctx, q, c)
	if err == nil && p.ProblemCount > 0 {
		err = ErrBadCells.With(p.ProblemCount, summarize(p.Problems))
	}
	return p, err
}

func (s *Service) save(ctx context.Context, tx *db.Tx, p Plan) (err error) {
	for i, name := range p.NewCategories {
		in := category.Input{Type: category.Dishes, Name: &name, Sort: new(min(p.lastSort+1+i, maxSort)), Status: new(toggle.On)}
		if p.categoryIDs[name], err = s.parts.Categories.Insert(ctx, tx, in); err != nil {
			return err
		}
	}
	for _, step := range p.Dishes {
		step.input.CategoryID = new(p.categoryIDs[step.Category])
		if step.Added {
			_, err = s.parts.Dishes.Insert(ctx, tx, step.input)
		} else {
			err = s.parts.Menu.ChangeDish(ctx, tx, step.input)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
