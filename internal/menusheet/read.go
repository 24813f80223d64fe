package menusheet

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/workbook"
)

// headerWithin is how far down a sheet its header may be.
const headerWithin = 50

var (
	twoHeadings   = errs.Rule("和 %s 列的含义相同，请删掉或改名其中一列", "means the same as column %s. Remove or rename one of them")
	failedFormula = errs.Rule("的公式出错或没有算出结果", "has a formula with an error or no stored result")
	sameName      = errs.Rule("和「%s」第 %d 行重复", "repeats sheet “%s”, row %d")
)

// content is what a workbook says, before it is compared with the menu.
type content struct {
	entries  []entry
	problems []Problem
	// What was passed over.
	sheets, headings []string

	byName map[string]entry
	// nearest is the row that came closest to being a header.
	nearest header
}

// entry is a row that describes a dish.
type entry struct {
	draft
	sheet  string
	row    int
	header header
}

// header gives the place in a sheet of each of our columns that it has.
type header map[int]int

// missing returns the required columns that the header lacks.
func (h header) missing() (titles []string) {
	for i, c := range columns {
		if c.required && h[i] == 0 {
			titles = append(titles, c.titles[0])
		}
	}
	return titles
}

func readWorkbook(ctx context.Context, file []byte) (*content, error) {
	parts, err := unpack(file)
	if err != nil {
		return nil, err
	}
	tabs, err := parts.tabs()
	if err != nil {
		return nil, err
	}
	// With both limits alike, nothing is unpacked to disk.
	book, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, ErrNotWorkbook.Wrap(err)
	}
	defer book.Close()
	c := &content{byName: map[string]entry{}}
	for _, t := range tabs {
		s := sheetReader{content: c, name: t.Name}
		if !t.hidden() {
			if s.outline, err = parts.outline(t); err != nil {
				return nil, err
			}
			if err := s.read(ctx, book); err != nil {
				return nil, err
			}
		}
		if s.header == nil && t.Name != helpSheet && (t.hidden() || s.lastRow > 0) {
			c.sheets = append(c.sheets, t.Name)
		}
	}
	if missing := c.nearest.missing(); missing != nil {
		return nil, ErrNoHeader.With(strings.Join(missing, "、"), headerWithin)
	}
	return c, nil
}

// sheetReader adds one sheet to the content.
type sheetReader struct {
	*content
	outline
	name      string
	header    header
	headerRow int
	// spans holds, by column, the merged cell that reaches down from an earlier row.
	spans map[int]span
}

type span struct {
	cell
	lastRow int
}

func (s *sheetReader) read(ctx context.Context, book *excelize.File) error {
	if ctx.Err() != nil {
		return tooSlow
	}
	if s.lastRow == 0 {
		return nil
	}
	storedRows, storedErr := book.Rows(s.name)
	shownRows, shownErr := book.Rows(s.name)
	if err := errors.Join(storedErr, shownErr); err != nil {
		return ErrNotWorkbook.Wrap(err)
	}
	for row := 1; row <= s.lastRow && (s.header != nil || row <= headerWithin); row++ {
		storedRows.Next()
		shownRows.Next()
		stored, storedErr := storedRows.Columns(excelize.Options{RawCellValue: true})
		shown, shownErr := shownRows.Columns()
		if err := errors.Join(storedErr, shownErr); err != nil {
			return ErrNotWorkbook.Wrap(err)
		}
		if s.header == nil {
			s.tryHeader(row, stored)
		} else {
			s.readRow(row, stored, shown)
		}
		switch {
		case len(s.entries) > maxDishes:
			return tooManyDishes
		case ctx.Err() != nil:
			return tooSlow
		}
	}
	return nil
}

var columnOfTitle = func() map[string]int {
	indexes := map[string]int{}
	for i, c := range columns {
		for _, title := range c.titles {
			indexes[word(title)] = i
		}
	}
	return indexes
}()

// meaning returns which of our columns a heading names, or -1, and whether by its own title.
func meaning(heading string) (index int, own bool) {
	heading = word(heading)
	if index, known := columnOfTitle[heading]; known {
		return index, heading == columns[index].titles[0]
	}
	return -1, false
}

// tryHeader takes the row as the header if it has the required columns. Our own title wins over a
// synonym, so 价格 may stand beside 单价.
func (s *sheetReader) tryHeader(row int, headings []string) {
	found, owned := header{}, map[int]bool{}
	for i, heading := range headings {
		if index, own := meaning(heading); index >= 0 && (found[index] == 0 || own && !owned[index]) {
			found[index], owned[index] = i+1, own
		}
	}
	if len(found.missing()) < len(s.nearest.missing()) {
		s.nearest = found
	}
	if found.missing() != nil {
		return
	}
	s.header, s.headerRow, s.spans = found, row, map[int]span{}
	for i, heading := range headings {
		switch index, own := meaning(heading); {
		case found[index] == i+1 || text.Clean(heading) == "":
		case index >= 0 && own == owned[index]:
			at := entry{sheet: s.name, row: row, header: header{index: i + 1}}
			s.problems = append(s.problems, at.problem(index, heading, twoHeadings.With(workbook.ColumnName(found[index]))))
		case !slices.Contains(s.headings, excerpt(heading)):
			s.headings = append(s.headings, excerpt(heading))
		}
	}
}

func (s *sheetReader) readRow(row int, stored, shown []string) {
	cells, saysDish, banner := make([]cell, len(columns)), false, false
	ownCategory := row > s.spans[categoryColumn].lastRow
	for index, place := range s.header {
		if place <= min(len(stored), len(shown)) {
			cells[index] = cell{text.Clean(stored[place-1]), text.Clean(shown[place-1])}
		}
		if cells[index].shown == "" {
			cells[index].shown = cells[index].stored
		}
		at := point{place, row}
		if above := s.spans[index]; row <= above.lastRow {
			cells[index] = above.cell
			continue
		}
		last := s.merged[at]
		s.spans[index] = span{cells[index], last.row}
		// A cell merged across the name and the price is a banner or a footnote.
		banner = banner || place <= min(s.header[nameColumn], s.header[priceColumn]) && last.column >= max(s.header[nameColumn], s.header[priceColumn])
		saysDish = saysDish || index != categoryColumn && (cells[index].stored != "" || s.failed[at])
	}
	if saysDish && !banner && !isHeader(cells) && !isTotal(cells, ownCategory) && (row > s.headerRow+1 || !isUnits(cells)) {
		s.addEntry(row, cells)
	}
}

// isHeader spots the header again, as atop each printed page.
func isHeader(cells []cell) bool {
	index, _ := meaning(cells[priceColumn].stored)
	if index != priceColumn {
		return false
	}
	index, _ = meaning(cells[nameColumn].stored)
	return index == nameColumn
}

var totalWords = []string{"合计", "总计", "小计", "total", "subtotal"}

// isTotal spots a sum. A row with its own category, a name and a price is a dish, whatever its name.
func isTotal(cells []cell, ownCategory bool) bool {
	if category := cells[categoryColumn].stored; ownCategory && category != "" && cells[nameColumn].stored != "" && cells[priceColumn].stored != "" {
		return slices.Contains(totalWords, word(category)) && slices.Contains(totalWords, word(cells[nameColumn].stored))
	}
	return slices.Contains(totalWords, word(cmp.Or(cells[nameColumn].stored, cells[categoryColumn].stored)))
}

// isUnits spots a second line of the header, with 元 under the price.
func isUnits(cells []cell) bool {
	price := cells[priceColumn].stored
	return cells[categoryColumn].stored+cells[nameColumn].stored == "" && price != "" && !strings.ContainsFunc(price, unicode.IsDigit)
}

func (s *sheetReader) addEntry(row int, cells []cell) {
	e := entry{sheet: s.name, row: row, header: s.header}
	for index, c := range cells {
		err := error(failedFormula)
		if !s.failed[point{s.header[index], row}] {
			err = columns[index].parse(c, &e.draft)
		}
		if err != nil {
			s.problems = append(s.problems, e.problem(index, c.shown, errs.Of(err)))
		}
	}
	if name := e.input.Name; name != nil {
		if first, taken := s.byName[*name]; taken {
			s.problems = append(s.problems, e.problem(nameColumn, *name, sameName.With(first.sheet, first.row)))
		} else {
			s.byName[*name] = e
		}
	}
	s.entries = append(s.entries, e)
}
