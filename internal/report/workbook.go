package report

import (
	"context"
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// The number formats that every spreadsheet has built in.
const (
	moneyFormat   = 4
	percentFormat = 10
)

// Workbook lays a range out as sky-take-out's .xlsx report: an overview, then a row for each day.
func (s *Service) Workbook(ctx context.Context, r Range) (file []byte, err error) {
	days, err := s.daily(ctx, r, orderFigures, dinerFigures)
	if err != nil {
		return nil, err
	}
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	sheet := newSheet(book)
	total := sum(days).business()
	sheet.banner(sheet.title, "运营数据报表")
	sheet.banner(sheet.plain, fmt.Sprintf("时间：%s至%s", days[0].Day, days[len(days)-1].Day))
	sheet.banner(sheet.heading, "概览数据")
	sheet.row(sheet.label("营业额"), sheet.yuan(total.Turnover.Float()), sheet.label("订单完成率"), sheet.rate(total.CompletionRate),
		sheet.label("新增用户数"), sheet.cell(total.NewDiners))
	sheet.row(sheet.label("有效订单"), sheet.cell(total.ValidOrders), sheet.label("平均客单价"), sheet.yuan(total.UnitPrice.Float()))
	sheet.banner(sheet.heading, "明细数据")
	sheet.row(sheet.label("日期"), sheet.label("营业额"), sheet.label("有效订单"), sheet.label("订单完成率"), sheet.label("平均客单价"), sheet.label("新增用户数"))
	for _, day := range days {
		b := day.business()
		sheet.row(sheet.cell(string(day.Day)), sheet.yuan(b.Turnover.Float()), sheet.cell(b.ValidOrders), sheet.rate(b.CompletionRate),
			sheet.yuan(b.UnitPrice.Float()), sheet.cell(b.NewDiners))
	}
	if sheet.err != nil {
		return nil, sheet.err
	}
	if err := sheet.stream.Flush(); err != nil {
		return nil, err
	}
	written, err := book.WriteToBuffer()
	return written.Bytes(), err
}

// sheet writes rows from column B, and keeps its first error.
type sheet struct {
	stream *excelize.StreamWriter
	rows   int
	err    error

	title, heading, bold, plain, money, percent int
}

func newSheet(book *excelize.File) *sheet {
	s := &sheet{}
	style := func(style excelize.Style) int {
		style.Alignment = &excelize.Alignment{Horizontal: "center", Vertical: "center"}
		id, err := book.NewStyle(&style)
		s.err = errors.Join(s.err, err)
		return id
	}
	fill := func(colour string) excelize.Fill {
		return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
	}
	s.title = style(excelize.Style{Font: &excelize.Font{Bold: true, Size: 16}})
	s.heading = style(excelize.Style{Font: &excelize.Font{Bold: true, Color: "FFFFFF"}, Fill: fill("E8542F")})
	s.bold = style(excelize.Style{Font: &excelize.Font{Bold: true}, Fill: fill("FAF2EA")})
	s.plain, s.money, s.percent = style(excelize.Style{}), style(excelize.Style{NumFmt: moneyFormat}), style(excelize.Style{NumFmt: percentFormat})
	if s.err == nil {
		s.stream, s.err = book.NewStreamWriter("Sheet1")
	}
	if s.err == nil {
		s.err = errors.Join(s.stream.SetColWidth(1, 1, 2), s.stream.SetColWidth(2, 7, 16))
	}
	return s
}

func (s *sheet) cell(value any) any     { return excelize.Cell{StyleID: s.plain, Value: value} }
func (s *sheet) label(text string) any  { return excelize.Cell{StyleID: s.bold, Value: text} }
func (s *sheet) yuan(value float64) any { return excelize.Cell{StyleID: s.money, Value: value} }
func (s *sheet) rate(value float64) any { return excelize.Cell{StyleID: s.percent, Value: value} }

func (s *sheet) row(cells ...any) {
	if s.rows++; s.err == nil {
		s.err = s.stream.SetRow(fmt.Sprint("B", s.rows), cells, excelize.RowOpts{Height: 24})
	}
}

// banner writes a row that spans the report.
func (s *sheet) banner(style int, text string) {
	if s.row(excelize.Cell{StyleID: style, Value: text}); s.err == nil {
		s.err = s.stream.MergeCell(fmt.Sprint("B", s.rows), fmt.Sprint("G", s.rows))
	}
}
