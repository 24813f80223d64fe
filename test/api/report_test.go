package api_test

import (
	"bytes"
	"mime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"

	"kaifan/internal/testkit/apitest"
)

func TestReportsCountByTheShopsDay(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner := shop.Owner
		day := func(fromToday int) string {
			return shop.Time(time.Duration(fromToday) * 24 * time.Hour)[:len(time.DateOnly)]
		}
		rice, tea := owner.AddDish("饭,大份", 19.9), owner.AddDish("茶", 5)
		alice := shop.Diner("alice")
		for _, dish := range []int64{rice, rice, tea} {
			owner.Advance(alice.Pay(alice.Order(dish), online), 5)
		}
		owner.Advance(alice.Pay(alice.Order(tea), online), 3)
		has(t, owner.OK("GET /admin/workspace/businessData"), M{"turnover": 47.8, "validOrderCount": 3, "orderCompletionRate": 0.75, "unitPrice": 15.93, "newUsers": 1})

		shop.Clock.Advance(19 * time.Hour) // 07:00 in Beijing, and still the day before in UTC.
		has(t, owner.OK("GET /admin/workspace/businessData"), M{"turnover": 0, "orderCompletionRate": 0, "unitPrice": 0, "newUsers": 0})
		bob := shop.Diner("bob")
		bob.OK(cartAdd, M{"dishId": tea, "number": 3})
		owner.Advance(bob.Pay(bob.Order(tea), online), 5)

		report := func(name string, begin, end int) gjson.Result {
			return owner.OK("GET /admin/report/" + name + "?begin=" + day(begin) + "&end=" + day(end))
		}
		has(t, report("turnoverStatistics", -1, 1), M{"dateList": day(-1) + "," + day(0) + "," + day(1), "turnoverList": "47.80,24.00,0.00"})
		has(t, report("userStatistics", 0, 1), M{"newUserList": "1,0", "totalUserList": "2,2"})
		has(t, report("ordersStatistics", -2, 0), M{
			"orderCountList": "0,4,1", "validOrderCountList": "0,3,1", "totalOrderCount": 5, "validOrderCount": 4, "orderCompletionRate": 0.8,
		})
		has(t, report("top10", -1, 0), M{"nameList": "茶,饭，大份", "numberList": "5,2"})
		has(t, report("top10", 1, 7), M{"nameList": "", "numberList": ""})
		for _, name := range []string{"turnoverStatistics", "userStatistics", "ordersStatistics", "top10", "export"} {
			for _, query := range []string{"?begin=2027-01-02&end=2027-01-01", "?begin=1900-01-01&end=2999-12-31", "?begin=2027-01-01", "?begin=2027-01-01&end=2027-02-30"} {
				blames(t, owner.Do("GET /admin/report/"+name+query), "end")
			}
		}

		rows := workbookRows(t, owner.Do("GET /api/report/export"))
		require.Len(t, rows, 37)
		assert.Equal(t, []string{
			"|运营数据报表", "|时间：" + day(-30) + "至" + day(-1), "|概览数据", "|营业额|47.8|订单完成率|0.75|新增用户数|1", "|有效订单|3|平均客单价|15.93",
			"|明细数据", "|日期|营业额|有效订单|订单完成率|平均客单价|新增用户数", "|" + day(-30) + "|0|0|0|0|0",
		}, rows[:8])
		assert.Equal(t, "|"+day(-1)+"|47.8|3|0.75|15.93|1", rows[36])
		assert.Equal(t, []string{"|" + day(0) + "|24|1|1|24|1"}, workbookRows(t, owner.Do("GET /admin/report/export?begin="+day(0)+"&end="+day(0)))[7:])
	})
}

// workbookRows checks an export's headers and shape, and returns its rows with bars between the cells.
func workbookRows(t *testing.T, download Reply) (joined []string) {
	t.Helper()
	assert.Contains(t, download.Header.Get("Content-Type"), "spreadsheetml.sheet")
	_, disposition, err := mime.ParseMediaType(download.Header.Get("Content-Disposition"))
	require.NoError(t, err)
	assert.Equal(t, "运营数据统计报表.xlsx", disposition["filename"])

	book, err := excelize.OpenReader(bytes.NewReader(download.Body))
	require.NoError(t, err)
	defer func() { assert.NoError(t, book.Close()) }()
	assert.Equal(t, []string{"Sheet1"}, book.GetSheetList())
	merges, err := book.GetMergeCells("Sheet1")
	require.NoError(t, err)
	var merged []string
	for _, merge := range merges {
		merged = append(merged, merge.GetStartAxis()+":"+merge.GetEndAxis())
	}
	assert.ElementsMatch(t, []string{"B1:G1", "B2:G2", "B3:G3", "B6:G6"}, merged)
	// A cell with no type is a number.
	for cell, want := range map[string]excelize.CellType{"B8": excelize.CellTypeInlineString, "C8": excelize.CellTypeUnset, "E8": excelize.CellTypeUnset} {
		kind, err := book.GetCellType("Sheet1", cell)
		require.NoError(t, err)
		assert.Equal(t, want, kind, cell)
	}

	rows, err := book.GetRows("Sheet1", excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	for _, row := range rows {
		joined = append(joined, strings.Join(row, "|"))
	}
	return joined
}
