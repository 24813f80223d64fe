package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// Column heads a table.
type Column struct {
	Title string
	Width float64
}

// Sheet is a table under a header that stays in view.
type Sheet struct {
	Name    string
	Columns []Column
	// Looks, if given, has a cell for each column, whose look the whole column takes. In a column of
	// text, what is typed later stays text, be it =1+1 or 3-1.
	Looks []Cell
	Rows  [][]Cell
}

// Form writes a sheet that people go on to edit, and short ones that explain it.
func Form(sheet Sheet, notes ...Sheet) ([]byte, error) {
	var file bytes.Buffer
	table, err := NewTable(&file, sheet, notes...)
	if err == nil {
		err = table.Close()
	}
	return file.Bytes(), err
}

// frame makes a workbook without its first sheet's rows.
func frame(first Sheet, notes []Sheet) (parts *zip.Reader, styles [styleCount]int, err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	styles, err = addStyles(book, excelize.Alignment{Vertical: "center"})
	first.Rows = nil
	err = errors.Join(err,
		book.SetSheetName(firstSheet, first.Name), first.addTo(book, styles),
		book.AutoFilter(first.Name, "A1:"+ColumnName(len(first.Columns))+"1", nil),
		book.SetSheetDimension(first.Name, ""), // Some readers would stop at the size that it states.
	)
	for _, sheet := range notes {
		err = errors.Join(err, sheet.addTo(book, styles))
	}
	if err != nil {
		return nil, styles, err
	}
	written, err := book.WriteToBuffer()
	if err == nil {
		parts, err = zip.NewReader(bytes.NewReader(written.Bytes()), int64(written.Len()))
	}
	return parts, styles, err
}

func (s Sheet) addTo(book *excelize.File, styles [styleCount]int) error {
	_, err := book.NewSheet(s.Name)
	for i, look := range s.Looks {
		err = errors.Join(err, book.SetColStyle(s.Name, ColumnName(i+1), styles[look.style]))
	}
	for i, column := range s.Columns {
		at := ColumnName(i + 1)
		err = errors.Join(err, book.SetColWidth(s.Name, at, at, column.Width), book.SetCellStr(s.Name, at+"1", column.Title))
	}
	for i, row := range s.Rows {
		values := make([]any, len(row))
		for j, cell := range row {
			cell.text = literal(cell.text)
			values[j] = cell.value()
		}
		err = errors.Join(err, book.SetSheetRow(s.Name, fmt.Sprint("A", i+2), &values))
	}
	return errors.Join(err,
		book.SetCellStyle(s.Name, "A1", ColumnName(len(s.Columns))+"1", styles[heading]), book.SetRowHeight(s.Name, 1, 24),
		book.SetPanes(s.Name, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	)
}
