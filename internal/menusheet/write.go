package menusheet

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"kaifan/internal/dish"
	"kaifan/internal/platform/money"
)

const (
	menuSheet = "菜单"
	helpSheet = "填写说明"

	// Number formats that every spreadsheet has built in.
	twoDecimals = 2
	plainText   = 49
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

// writer keeps the errors of building a workbook.
type writer struct {
	book *excelize.File
	err  error
}

func (w *writer) note(errs ...error) { w.err = errors.Join(w.err, errors.Join(errs...)) }

func (w *writer) style(style excelize.Style) int {
	id, err := w.book.NewStyle(&style)
	w.note(err)
	return id
}

func (w *writer) row(sheet string, number int, values ...any) {
	w.note(w.book.SetSheetRow(sheet, "A"+strconv.Itoa(number), &values))
}

func writeWorkbook(dishes []dish.Dish) ([]byte, error) {
	w := writer{book: excelize.NewFile()}
	defer w.book.Close()
	_, err := w.book.NewSheet(helpSheet)
	w.note(err, w.book.SetSheetName("Sheet1", menuSheet))
	w.writeColumns()
	for i := range dishes {
		values := make([]any, len(columns))
		for j, c := range columns {
			values[j] = cellValue(c.value(&dishes[i]))
		}
		w.row(menuSheet, i+2, values...)
	}
	written, err := w.book.WriteToBuffer()
	if w.note(err); w.err != nil {
		return nil, w.err
	}
	return written.Bytes(), nil
}

func cellValue(value any) any {
	switch value := value.(type) {
	case money.Fen:
		return value.Float()
	case string:
		// A workbook spells a character as _x000D_, and Excelize does not escape text that looks so.
		return strings.ReplaceAll(value, "_x", "_x005F_x")
	}
	return value
}

// writeColumns formats text columns as text, so that a name such as =1+1 or 3-1 stays one when it is edited.
func (w *writer) writeColumns() {
	styles := map[int]int{}
	for i := range columns {
		styles[i] = w.style(excelize.Style{NumFmt: plainText})
	}
	styles[priceColumn] = w.style(excelize.Style{NumFmt: twoDecimals})
	styles[stockColumn] = w.style(excelize.Style{Alignment: &excelize.Alignment{Horizontal: "right"}})
	var titles []any
	for i, c := range columns {
		name := letters(i + 1)
		w.note(w.book.SetColWidth(menuSheet, name, name, c.width), w.book.SetColStyle(menuSheet, name, styles[i]))
		w.row(helpSheet, i+1, c.titles[0]+" "+c.titles[1], c.help)
		titles = append(titles, c.titles[0])
	}
	w.row(menuSheet, 1, titles...)
	w.row(helpSheet, len(columns)+2, "其他 Also", "导入不会删除菜品，也不会改动图片和规格。An import deletes nothing, and leaves pictures and options alone.")
	heading := w.style(excelize.Style{
		Font: &excelize.Font{Bold: true, Color: "FFFFFF"}, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E8542F"}},
		Alignment: &excelize.Alignment{Horizontal: "center", Vertical: "center"},
	})
	w.note(
		w.book.SetCellStyle(menuSheet, "A1", letters(len(columns))+"1", heading), w.book.SetRowHeight(menuSheet, 1, 24),
		w.book.SetPanes(menuSheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		w.book.SetColWidth(helpSheet, "A", "A", 24), w.book.SetColWidth(helpSheet, "B", "B", 110),
	)
}
