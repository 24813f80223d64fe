// Package workbook writes .xlsx files in one look: short reports and forms in memory, and long tables
// as a stream. Text is always stored as text, so it is never read as a formula, a number or a date.
package workbook

import (
	"errors"
	"fmt"
	"time"

	"github.com/xuri/excelize/v2"

	"kaifan/internal/platform/money"
)

const firstSheet = "Sheet1"

type style int

const (
	plain style = iota
	title
	heading
	caption
	label
	words
	yuan
	rate
	moment
	styleCount
)

// Cell is a value and its look.
type Cell struct {
	style  style
	text   string
	number float64
}

func (c Cell) isText() bool { return c.style != plain && c.style < yuan }

// Title heads a report.
func Title(text string) Cell { return Cell{style: title, text: text} }

// Heading heads a part of a report.
func Heading(text string) Cell { return Cell{style: heading, text: text} }

// Caption is a line of explanation.
func Caption(text string) Cell { return Cell{style: caption, text: text} }

// Label names a figure or a column.
func Label(text string) Cell { return Cell{style: label, text: text} }

// Text is any text.
func Text(text string) Cell { return Cell{style: words, text: text} }

// Count is a whole number.
func Count(count int) Cell { return Cell{number: float64(count)} }

// Yuan is an amount.
func Yuan(amount money.Fen) Cell { return Cell{style: yuan, number: amount.Float()} }

// Rate is a fraction, shown as a percentage.
func Rate(fraction float64) Cell { return Cell{style: rate, number: fraction} }

// Time is what a wall clock in t's zone shows, to the second.
func Time(t time.Time) Cell {
	const unixEpoch, secondsADay = 25569, 24 * 60 * 60 // A spreadsheet counts days from 1899-12-30.
	_, offset := t.Zone()
	return Cell{style: moment, number: unixEpoch + float64(t.Unix()+int64(offset))/secondsADay}
}

// addStyles registers every style with a book and returns their ids.
func addStyles(book *excelize.File, alignment excelize.Alignment) (ids [styleCount]int, err error) {
	const moneyFormat, percentFormat, textFormat = 4, 10, 49 // Every spreadsheet has these built in.
	fill := func(colour string) excelize.Fill {
		return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
	}
	for s, look := range [styleCount]excelize.Style{
		title:   {Font: &excelize.Font{Bold: true, Size: 16}},
		heading: {Font: &excelize.Font{Bold: true, Color: "FFFFFF"}, Fill: fill("E8542F")},
		label:   {Font: &excelize.Font{Bold: true}, Fill: fill("FAF2EA")},
		words:   {NumFmt: textFormat},
		yuan:    {NumFmt: moneyFormat},
		rate:    {NumFmt: percentFormat},
		moment:  {CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")},
	} {
		look.Alignment = &alignment
		if ids[s], err = book.NewStyle(&look); err != nil {
			return ids, err
		}
	}
	return ids, nil
}

// Report lays rows out from column B, in columns of one width. A row of one cell spans them all.
func Report(columns int, width float64, rows [][]Cell) (file []byte, err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	styles, err := addStyles(book, excelize.Alignment{Horizontal: "center", Vertical: "center"})
	if err != nil {
		return nil, err
	}
	sheet, err := book.NewStreamWriter(firstSheet)
	if err != nil {
		return nil, err
	}
	err = errors.Join(sheet.SetColWidth(1, 1, 2), sheet.SetColWidth(2, columns+1, width))
	for i, row := range rows {
		first, values := fmt.Sprint("B", i+1), make([]any, len(row))
		for j, cell := range row {
			values[j] = excelize.Cell{StyleID: styles[cell.style], Value: cell.value()}
		}
		if err = errors.Join(err, sheet.SetRow(first, values, excelize.RowOpts{Height: 24})); len(row) == 1 {
			err = errors.Join(err, sheet.MergeCell(first, fmt.Sprint(ColumnName(columns+1), i+1)))
		}
	}
	if err = errors.Join(err, sheet.Flush()); err != nil {
		return nil, err
	}
	written, err := book.WriteToBuffer()
	return written.Bytes(), err
}

func (c Cell) value() any {
	if c.isText() {
		return c.text
	}
	return c.number
}

// ColumnName names a column, counted from 1, or returns "" for one that no sheet has.
func ColumnName(number int) string {
	name, _ := excelize.ColumnNumberToName(number)
	return name
}
