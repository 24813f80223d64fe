package menusheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/workbook"
)

// The limits of a workbook. Excelize sizes its tables by what a file claims, so they are checked first.
const (
	maxDishes   = 5000
	maxRows     = 20_000
	maxColumns  = 100
	maxParts    = 5000
	maxUnpacked = 32 << 20
	maxTags     = 1_000_000
	// maxText is the markup of one cell's text. Excel allows 32,767 characters.
	maxText = 128 << 10
)

var (
	tooManyDishes = tooLarge("一次最多导入 %d 个菜品", "one import takes at most %d dishes", maxDishes)
	tooSlow       = tooLarge("%d 秒内没有读完，请稍后再试，或分成几个文件",
		"it was not read within %d seconds. Try again later, or split it into several files", int(readTime.Seconds()))
	tooMuchInside = tooLarge("解压后的内容过多（上限 %d MB），请只把菜单复制到新的工作簿",
		"it unpacks to too much (the limit is %d MB). Copy the menu alone to a new workbook", maxUnpacked>>20)
)

func tooLarge(zh, en string, args ...any) *errs.Error {
	return ErrTooLarge.With(errs.Rule(zh, en).With(args...).Text)
}

// archive holds the parts of a workbook by their lower-case paths.
type archive map[string][]byte

// unpack refuses a file that is no workbook, or that would swell in memory.
func unpack(file []byte) (archive, error) {
	packed, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, ErrNotWorkbook.Wrap(err)
	}
	// The zip reader holds each part to its declared size.
	var size uint64
	for _, part := range packed.File {
		if size += min(part.UncompressedSize64, maxUnpacked+1); size > maxUnpacked || len(packed.File) > maxParts {
			return nil, tooMuchInside
		}
	}
	parts, tags := archive{}, 0
	for _, part := range packed.File {
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		if _, twice := parts[name]; twice {
			return nil, ErrNotWorkbook
		}
		if parts[name], err = readPart(part); err != nil {
			return nil, ErrNotWorkbook.Wrap(err)
		}
		if tags += bytes.Count(parts[name], []byte("<")); tags > maxTags {
			return nil, tooMuchInside
		}
	}
	return parts, parts.checkTexts()
}

func readPart(part *zip.File) ([]byte, error) {
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}

func (a archive) decode(name string, into any) error {
	if err := xml.Unmarshal(a[strings.ToLower(name)], into); err != nil {
		return ErrNotWorkbook.Wrap(err)
	}
	return nil
}

// checkTexts bounds the shared texts, as each is copied for every cell that uses it.
func (a archive) checkTexts() error {
	const name = "xl/sharedstrings.xml"
	if len(a[name]) <= maxText {
		return nil
	}
	var shared struct {
		Texts []struct {
			Markup []byte `xml:",innerxml"`
		} `xml:"si"`
	}
	err := a.decode(name, &shared)
	for _, text := range shared.Texts {
		if len(text.Markup) > maxText {
			return tooMuchInside
		}
	}
	return err
}

// tab is a sheet as the workbook lists it.
type tab struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
	part  string
}

func (t tab) hidden() bool { return t.State != "" && t.State != "visible" }

func (a archive) tabs() ([]tab, error) {
	var book struct {
		Tabs []tab `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := a.decode("xl/workbook.xml", &book); err != nil {
		return nil, err
	}
	err := a.decode("xl/_rels/workbook.xml.rels", &links)
	parts := map[string]string{}
	for _, link := range links.All {
		if parts[link.ID] = path.Join("xl", link.Target); path.IsAbs(link.Target) {
			parts[link.ID] = link.Target[1:]
		}
	}
	for i := range book.Tabs {
		book.Tabs[i].part = parts[book.Tabs[i].Link]
	}
	return book.Tabs, err
}

// point is a cell's place, counted from 1.
type point struct{ column, row int }

// outline is what Excelize's row reader does not tell of a sheet, and its other readers tell only
// after filling every gap in the sheet with cells.
type outline struct {
	lastRow int
	// merged maps the first cell of each merged range to its last.
	merged map[point]point
	// failed holds the cells whose formula has an error or no stored result.
	failed map[point]bool
}

type sheetMarkup struct {
	Rows []struct {
		Number int `xml:"r,attr"`
		Cells  []struct {
			Name    string    `xml:"r,attr"`
			Type    string    `xml:"t,attr"`
			Value   string    `xml:"v"`
			Inline  *struct{} `xml:"is"`
			Formula *struct{} `xml:"f"`
		} `xml:"c"`
	} `xml:"sheetData>row"`
	Merged []struct {
		Range string `xml:"ref,attr"`
	} `xml:"mergeCells>mergeCell"`
}

// outline also proves that the sheet is whole: the row reader takes broken markup for its end.
func (a archive) outline(t tab) (o outline, err error) {
	var sheet sheetMarkup
	if err := a.decode(t.part, &sheet); err != nil {
		return o, err
	}
	o.merged, o.failed = map[point]point{}, map[point]bool{}
	var at point
	for _, row := range sheet.Rows {
		if row.Number != 0 && row.Number <= at.row {
			return o, ErrNotWorkbook
		}
		at = point{0, max(row.Number, at.row+1)}
		for _, c := range row.Cells {
			before := at.column
			if at.column++; c.Name != "" {
				at.column = pointOf(c.Name).column
			}
			switch {
			case at.column <= before:
				return o, ErrNotWorkbook
			case c.Value == "" && c.Inline == nil && c.Formula == nil:
				continue
			case at.row > maxRows || at.column > maxColumns:
				return o, tooLarge("「%s」第 %d 行 %s 列有内容，最多只能用 %d 行、%d 列", "sheet “%s” has content in row %d, column %s, beyond %d rows and %d columns",
					t.Name, at.row, workbook.ColumnName(at.column), maxRows, maxColumns)
			case c.Type == "e" || c.Formula != nil && c.Value == "" && c.Type != "str" && c.Inline == nil:
				o.failed[at] = true
			}
			o.lastRow = at.row
		}
	}
	for _, merged := range sheet.Merged {
		first, last, _ := strings.Cut(merged.Range, ":")
		o.merged[pointOf(first)] = pointOf(last)
	}
	return o, nil
}

// pointOf reads a name such as B7, or returns the zero point.
func pointOf(name string) point {
	column, row, err := excelize.CellNameToCoordinates(name)
	if err != nil {
		return point{}
	}
	return point{column, row}
}
