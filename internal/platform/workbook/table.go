package workbook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
)

const (
	sheetPart = "xl/worksheets/sheet1.xml"
	rowsEnd   = "</sheetData>"
	// maxText is what a cell holds, if every character takes two of its units.
	maxText = excelize.TotalCellChars / 2
)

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

// NewTable starts a workbook whose first sheet has filters and takes more rows.
func NewTable(w io.Writer, first Sheet, notes ...Sheet) (*Table, error) {
	parts, styles, err := frame(first, notes)
	if err != nil {
		return nil, err
	}
	t := &Table{archive: zip.NewWriter(w), styles: styles, rows: 1}
	t.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for i := range first.Columns {
		t.columns = append(t.columns, ColumnName(i+1))
	}
	for _, part := range parts.File {
		if part.Name != sheetPart {
			err = errors.Join(err, t.archive.Copy(part))
		}
	}
	headed, readErr := fs.ReadFile(parts, sheetPart)
	sheet, createErr := t.archive.Create(sheetPart)
	if err = errors.Join(err, readErr, createErr); err != nil {
		return nil, err
	}
	end := bytes.Index(headed, []byte(rowsEnd))
	t.sheet, t.ending = bufio.NewWriterSize(sheet, 64<<10), headed[end:]
	_, err = t.sheet.Write(headed[:end])
	for _, row := range first.Rows {
		err = cmp.Or(err, t.Add(row))
	}
	return t, err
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
