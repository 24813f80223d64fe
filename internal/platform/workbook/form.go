package workbook

import (
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// Sheet is a short table that people go on to edit.
type Sheet struct {
	Name    string
	Columns []Column
	// Looks has a cell for each column, whose look the whole column takes. In a column of
	// text, what is typed later stays text, be it =1+1 or 3-1.
	Looks []Cell
	Rows  [][]Cell
}

// Form writes a workbook of such sheets.
func Form(sheets ...Sheet) (file []byte, err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	styles, err := addStyles(book, excelize.Alignment{Vertical: "center"})
	err = errors.Join(err, book.SetSheetName(firstSheet, sheets[0].Name))
	for _, sheet := range sheets {
		err = errors.Join(err, sheet.addTo(book, styles))
	}
	if err != nil {
		return nil, err
	}
	written, err := book.WriteToBuffer()
	return written.Bytes(), err
}

func (s Sheet) addTo(book *excelize.File, styles [styleCount]int) error {
	_, err := book.NewSheet(s.Name)
	for i, look := range s.Looks {
		err = errors.Join(err, book.SetColStyle(s.Name, ColumnName(i+1), styles[look.style]))
	}
	for i, row := range s.Rows {
		values := make([]any, len(row))
		for j, cell := range row {
			cell.text = literal(cell.text)
			values[j] = cell.value()
		}
		err = errors.Join(err, book.SetSheetRow(s.Name, fmt.Sprint("A", i+2), &values))
	}
	return errors.Join(err, writeHeader(book, s.Name, s.Columns, styles[heading]))
}
