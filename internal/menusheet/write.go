package menusheet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"kaifan/internal/dish"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/workbook"
)

const (
	menuSheet = "菜单"
	helpSheet = "填写说明"
)

// Export writes every dish, in the order that diners see.
func (s *Service) Export(ctx context.Context) ([]byte, error) {
	categories, dishes, err := s.load(ctx, s.parts.DB)
	if err != nil {
		return nil, err
	}
	rank := map[int64]int{}
	for i, c := range categories {
		rank[c.ID] = i
	}
	slices.SortFunc(dishes, func(a, b dish.Dish) int {
		return cmp.Or(rank[a.CategoryID]-rank[b.CategoryID], cmp.Compare(a.ID, b.ID))
	})
	return writeWorkbook(dishes)
}

// Template writes the header and the notes on filling it in. It has no sample rows, which would be imported.
func Template() ([]byte, error) { return writeWorkbook(nil) }

func writeWorkbook(dishes []dish.Dish) ([]byte, error) {
	menu := workbook.Sheet{Name: menuSheet, Rows: make([][]workbook.Cell, len(dishes))}
	help := workbook.Sheet{Name: helpSheet, Columns: []workbook.Column{{Title: "列 Column", Width: 24}, {Title: "怎么填 What it takes", Width: 110}}}
	explain := func(subject, advice string) {
		help.Rows = append(help.Rows, []workbook.Cell{workbook.Text(subject), workbook.Text(advice)})
	}
	for _, c := range columns {
		menu.Columns = append(menu.Columns, workbook.Column{Title: c.titles[0], Width: c.width})
		menu.Looks = append(menu.Looks, cellOf(c.value(&dish.Dish{DailyStock: new(0)})))
		for i := range dishes {
			menu.Rows[i] = append(menu.Rows[i], cellOf(c.value(&dishes[i])))
		}
		explain(c.titles[0]+" "+c.titles[1], c.help)
	}
	explain("其他 Also", "导入不会删除菜品，也不会改动图片和规格。An import deletes nothing, and leaves pictures and options alone.")
	return workbook.Form(menu, help)
}

func cellOf(value any) workbook.Cell {
	switch value := value.(type) {
	case money.Fen:
		return workbook.Yuan(value)
	case int:
		return workbook.Count(value)
	}
	return workbook.Text(fmt.Sprint(value))
}
