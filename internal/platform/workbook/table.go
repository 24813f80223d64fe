package workbook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	sheetPart = "xl/worksheets/sheet1.xml"
	rowsEnd   = "</sheetData>"
	// maxText is what a cell holds, if every character takes two of its units.
	maxText = excelize.TotalCellChars / 2
)

// Column heads a table.
type Column struct {
	Title string
	Width float64
}

// Table sends a sheet's rows as they are added. Excelize would hold them until the last, so it
// makes only the workbook around them. Until Close, what has been sent opens in no program.
type Table struct {
	archive *zip.Writer
	sheet   *bufio.Writer
	styles  [styleCount]int
	columns []string
	rows    int
	// ending is the part of the sheet that follows its rows.
	ending []byte
}

// NewTable starts a workbook of one sheet, with a header that stays in view and filters.
func NewTable(w io.Writer, name string, columns []Column) (*Table, error) {
	t := &Table{archive: zip.NewWriter(w), rows: 1}
	t.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	frame, err := t.frame(name, columns)
	if err != nil {
		return nil, err
	}
	for _, part := range frame.File {
		if part.Name != sheetPart {
			err = errors.Join(err, t.archive.Copy(part))
		}
	}
	headed, readErr := fs.ReadFile(frame, sheetPart)
	sheet, createErr := t.archive.Create(sheetPart)
	if err = errors.Join(err, readErr, createErr); err != nil {
		return nil, err
	}
	end := bytes.Index(headed, []byte(rowsEnd))
	t.sheet, t.ending = bufio.NewWriterSize(sheet, 64<<10), headed[end:]
	_, err = t.sheet.Write(headed[:end])
	return t, err
}

// frame makes the workbook with its header row alone.
func (t *Table) frame(name string, columns []Column) (frame *zip.Reader, err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	t.styles, err = addStyles(book, excelize.Alignment{Vertical: "center"})
	for i := range columns {
		t.columns = append(t.columns, ColumnName(i+1))
	}
	err = errors.Join(err,
		book.SetSheetName(firstSheet, name), writeHeader(book, name, columns, t.styles[heading]),
		book.AutoFilter(name, "A1:"+ColumnName(len(columns))+"1", nil),
		book.SetSheetDimension(name, ""), // Some readers would stop at the size that it states.
	)
	if err != nil {
		return nil, err
	}
	written, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(written.Bytes()), int64(written.Len()))
}

// writeHeader sizes a sheet's columns, and heads them with a row that stays in view.
func writeHeader(book *excelize.File, sheet string, columns []Column, style int) (err error) {
	for i, column := range columns {
		at := ColumnName(i + 1)
		err = errors.Join(err, book.SetColWidth(sheet, at, at, column.Width), book.SetCellStr(sheet, at+"1", column.Title))
	}
	return errors.Join(err,
		book.SetCellStyle(sheet, "A1", ColumnName(len(columns))+"1", style), book.SetRowHeight(sheet, 1, 24),
		book.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	)
}

// Add writes a row with a cell for each column.
func (t *Table) Add(cells []Cell) error {
	if t.rows++; t.rows > excelize.TotalRows {
		return excelize.ErrMaxRows
	}
	row := strconv.Itoa(t.rows)
	t.write(`<row r="`, row, `">`)
	for i, cell := range cells {
		if cell.isText() && cell.text == "" {
			continue
		}
		t.write(`<c r="`, t.columns[i], row, `" s="`, strconv.Itoa(t.styles[cell.style]))
		if cell.isText() {
			t.write(`" t="inlineStr"><is><t xml:space="preserve">`)
			_ = xml.EscapeText(t.sheet, []byte(literal(cell.text))) // The writer keeps its first error.
			t.write(`</t></is></c>`)
		} else {
			t.write(`"><v>`, strconv.FormatFloat(cell.number, 'f', -1, 64), `</v></c>`)
		}
	}
	_, err := t.sheet.WriteString(`</row>`)
	return err
}

func (t *Table) write(pieces ...string) {
	for _, piece := range pieces {
		_, _ = t.sheet.WriteString(piece) // The writer keeps its first error.
	}
}

// characterCode is what a spreadsheet would read as one character, as _x0041_ is A.
var characterCode = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

// literal cuts text to what a cell holds, and escapes what looks like a character's code.
func literal(text string) string {
	if len(text) > maxText {
		text = fmt.Sprintf("%.*s", maxText, text)
	}
	if strings.Contains(text, "_x") {
		return characterCode.ReplaceAllString(text, "_x005F_$1")
	}
	return text
}

// Close finishes the file.
func (t *Table) Close() error {
	_, _ = t.sheet.Write(t.ending) // Flush returns the error.
	if err := t.sheet.Flush(); err != nil {
		return err
	}
	return t.archive.Close()
}
