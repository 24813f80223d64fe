package menusheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
)

type row = []any

var titles = row{"分类", "名称", "价格"}

func fill(t testing.TB, book *excelize.File, sheet string, rows ...row) *excelize.File {
	_, err := book.NewSheet(sheet)
	require.NoError(t, err)
	for i, values := range rows {
		require.NoError(t, book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &values))
	}
	return book
}

func bookOf(t testing.TB, rows ...row) *excelize.File {
	return fill(t, excelize.NewFile(), "Sheet1", rows...)
}

func saved(t testing.TB, book *excelize.File) []byte {
	written, err := book.WriteToBuffer()
	require.NoError(t, err)
	return written.Bytes()
}

// edited returns a small workbook with some parts replaced.
func edited(t testing.TB, replaced map[string]string) []byte {
	parts, err := unpack(saved(t, bookOf(t, titles)))
	require.NoError(t, err)
	all := map[string]string{}
	for name, content := range parts {
		all[name] = string(content)
	}
	maps.Copy(all, replaced)
	var file bytes.Buffer
	packer := zip.NewWriter(&file)
	for name, content := range all {
		part, err := packer.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(part, content)
		require.NoError(t, err)
	}
	require.NoError(t, packer.Close())
	return file.Bytes()
}

// withRows returns a workbook with this markup under its header.
func withRows(t testing.TB, rows, after string) []byte {
	return edited(t, map[string]string{"xl/worksheets/sheet1.xml": `<worksheet><sheetData><row r="1">` +
		`<c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>` + rows + `</sheetData>` + after + `</worksheet>`})
}

const noodles = `<c t="inlineStr"><is><t>面</t></is></c><c t="inlineStr"><is><t>担担面</t></is></c>`

func planOf(t *testing.T, file []byte) Plan {
	t.Helper()
	c, err := readWorkbook(t.Context(), file)
	require.NoError(t, err)
	return compare(c, nil, nil)
}

// outcome spells a plan's dishes, or its problems.
func outcome(p Plan) (lines []string) {
	for _, step := range p.Dishes {
		lines = append(lines, fmt.Sprint(step.Category, " ", step.Name, " ", step.Price))
	}
	for _, problem := range p.Problems {
		lines = append(lines, fmt.Sprint(problem.Column, problem.Row, " ", problem.Message.EN))
	}
	return lines
}

func TestAWorkbookAsPeopleKeepIt(t *testing.T) {
	heads := row{"序号", " 价格（元）", "*名  称", "进价", "类别", "单价"}
	book := bookOf(t,
		row{"巷口小馆价目表"}, nil, heads,
		row{1, 19.9, "　担担面 ", 6, " 汤面"}, row{2, "￥19.90", "葱油拌面\u00a0"}, nil, row{3, "１９．９元", 1664},
		row{4, 12, "小笼包", nil, "点心"}, row{5, nil, "锅贴", nil, "点心"},
		heads, row{nil, nil, nil, nil, "饮品"}, row{6, "1,200", "=1+1", nil, "饮品"}, row{nil, "以上价格含税"},
	)
	for _, merged := range [][2]string{{"A1", "E1"}, {"E4", "E7"}, {"B8", "B9"}, {"B13", "E13"}} {
		require.NoError(t, book.MergeCell("Sheet1", merged[0], merged[1]))
	}
	rounded, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`"¥"#,##0`)})
	require.NoError(t, err)
	require.NoError(t, book.SetCellStyle("Sheet1", "B4", "B4", rounded))
	fill(t, book, "Drinks", row{"Name", "PRICE", "category"}, row{nil, "（元）"}, row{"Cola", 5, "饮品"}, row{"Total", 9, "饮品"}, row{nil, 5, "合计："}, row{"小计", 14})
	fill(t, book, "去年", titles, row{"汤面", "担担面", 15})
	fill(t, book, "供应商", row{"名称", "电话"})
	require.NoError(t, book.SetSheetVisible("去年", false))

	p := planOf(t, saved(t, book))
	assert.Equal(t, []string{
		"汤面 担担面 19.90", "汤面 葱油拌面 19.90", "汤面 1664 19.90", "点心 小笼包 12.00", "点心 锅贴 12.00", "饮品 =1+1 1200.00", "饮品 Cola 5.00", "饮品 Total 9.00",
	}, outcome(p))
	assert.Equal(t, []string{"汤面", "点心", "饮品"}, p.NewCategories)
	assert.Equal(t, []string{"去年", "供应商"}, p.IgnoredSheets)
	assert.Equal(t, []string{"序号", "进价", "单价"}, p.IgnoredColumns)
}

func TestEachBadCellIsNamed(t *testing.T) {
	book := bookOf(t, row{"分类", "名称", "价格", "状态", "每日库存", "状态"},
		row{"面", "甲", "时价"}, row{nil, "乙", 19.999}, row{"面", nil, 0}, row{"面", "甲", 46024},
		row{"面", strings.Repeat("长", 33), true, "也许", 1.5}, row{"面", "丙", "19,9", nil, -1})
	date, err := book.NewStyle(&excelize.Style{NumFmt: 16})
	require.NoError(t, err)
	require.NoError(t, book.SetCellStyle("Sheet1", "C5", "C5", date))
	const noAmount, noNumber = " must be an amount of yuan with at most two decimals", " is stored as a date, time or percentage. Set the cell's format to General and type it again"
	assert.Equal(t, []string{
		"F1 Status “状态” means the same as column D. Remove or rename one of them",
		"C2 Price “时价”" + noAmount,
		"A3 Category is required", "C3 Price “19.999”" + noAmount,
		"B4 Name is required", "C4 Price “0” must be at least 0.01",
		"C5 Price “2-Jan”" + noNumber, "B5 Name “甲” repeats sheet “Sheet1”, row 2",
		"B6 Name “" + strings.Repeat("长", 24) + "…” must have at most 32 characters", "C6 Price “TRUE”" + noNumber,
		"D6 Status “也许” must be 起售 or 停售 (on or off)", "E6 Daily stock “1.5” must be a whole number, or 不限 (unlimited)",
		"C7 Price “19,9”" + noAmount, "E7 Daily stock “-1” must be a whole number, or 不限 (unlimited)",
	}, outcome(planOf(t, saved(t, book))))
}

func TestPricesAsSpreadsheetsStoreThem(t *testing.T) {
	for markup, want := range map[string]string{
		`<c><v>19.899999999999999</v></c>`:             "面 担担面 19.90",
		`<c><v>7.0000000000000007E-2</v></c>`:          "面 担担面 0.07",
		`<c><f>6.6*3</f><v>19.799999999999997</v></c>`: "面 担担面 19.80",
		`<c><f>6.6*3</f></c>`:                          "C2 Price has a formula with an error or no stored result",
		`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`:        "C2 Price “#DIV/0!” has a formula with an error or no stored result",
	} {
		assert.Equal(t, []string{want}, outcome(planOf(t, withRows(t, `<row r="2">`+noodles+markup+`</row>`, ""))), markup)
	}
}

func TestFormattingAndMergesFarAfieldAreHarmless(t *testing.T) {
	file := withRows(t, `<row r="2">`+noodles+`<c><v>18</v></c><c r="XFD2" s="0"/></row><row r="1048576"><c r="XFD1048576" s="0"/></row>`,
		`<mergeCells><mergeCell ref="A2:A1048576"/><mergeCell ref="E1:XFD1048576"/></mergeCells>`)
	assert.Equal(t, []string{"面 担担面 18.00"}, outcome(planOf(t, file)))
}

func TestFilesThatAreRefusedWhole(t *testing.T) {
	sound := saved(t, bookOf(t, titles))
	for name, c := range map[string]struct {
		file []byte
		want *errs.Error
		says string
	}{
		"empty":          {nil, ErrNotWorkbook, ".xlsx"},
		"csv":            {[]byte("分类,名称,价格\n面,担担面,18\n"), ErrNotWorkbook, ".xlsx"},
		"xls":            {[]byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Repeat("\x00", 600)), ErrNotWorkbook, ".xlsx"},
		"another zip":    {edited(t, map[string]string{"xl/workbook.xml": ""}), ErrNotWorkbook, ".xlsx"},
		"cut short":      {sound[:len(sound)/2], ErrNotWorkbook, ".xlsx"},
		"broken markup":  {withRows(t, `<row r="2">`+noodles+`<c><v>18</v></c></row><row r="3"><c></row>`, ""), ErrNotWorkbook, ".xlsx"},
		"no price":       {saved(t, bookOf(t, row{"分类", "名称", "钱"})), ErrNoHeader, "headed 价格."},
		"bomb":           {edited(t, map[string]string{"xl/media/a.bin": strings.Repeat("0", maxUnpacked)}), ErrTooLarge, "32 MB"},
		"endless styles": {edited(t, map[string]string{"xl/styles.xml": strings.Repeat("<xf/>", maxTags)}), ErrTooLarge, "32 MB"},
		"endless text":   {edited(t, map[string]string{"xl/sharedstrings.xml": "<sst><si><t>" + strings.Repeat("a", maxText) + "</t></si></sst>"}), ErrTooLarge, "32 MB"},
		"sparse":         {withRows(t, `<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`, ""), ErrTooLarge, "row 1048576, column XFD"},
		"too many":       {withRows(t, strings.Repeat(`<row><c/><c/><c><v>1</v></c></row>`, maxDishes+1), ""), ErrTooLarge, "5000 dishes"},
	} {
		_, err := readWorkbook(t.Context(), c.file)
		require.ErrorIs(t, err, c.want, name)
		assert.Contains(t, errs.Of(err).Text.EN, c.says, name)
	}
}

// FuzzCell holds that a cell is refused by a rule, or gives a value that a dish may have and that
// reads back the same from an export.
func FuzzCell(f *testing.F) {
	for _, seed := range []string{"", "19.9", "￥１９．９０", "19.9元", "19.899999999999999", "1E-2", "-1", "NaN", "1,200", "99999999999999999999", "不限", "停售", "=1+1", "\x1b"} {
		f.Add(seed, seed)
		f.Add(seed, "¥20")
	}
	f.Fuzz(func(t *testing.T, stored, shown string) {
		c := cell{text.Clean(stored), text.Clean(shown)}
		for index, column := range columns {
			var d draft
			if err := column.parse(c, &d); err != nil {
				require.True(t, errs.IsKind(err, errs.Invalid), "column %d: %v", index, err)
				continue
			}
			if name := d.input.Name; name != nil {
				require.True(t, *name != "" && utf8.RuneCountInString(*name) <= 32, "name %q", *name)
			}
			if portions := d.input.DailyStock.Value; portions != nil {
				require.True(t, *portions >= 0 && *portions <= 10_000_000, "stock %d", *portions)
			}
			if price := d.input.Price; price != nil {
				require.True(t, *price > 0 && *price < 1_000_000*money.Yuan, "price %s", *price)
				var again draft
				require.NoError(t, column.parse(cell{fmt.Sprint(price.Float()), price.String()}, &again))
				require.Equal(t, *price, *again.input.Price)
			}
		}
	})
}
