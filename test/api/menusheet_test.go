package api_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"kaifan/internal/testkit/apitest"
)

const (
	importMenu  = "POST /admin/dish/import"
	previewMenu = importMenu + "?preview=true"
	allDishes   = "GET /admin/dish/page?pageSize=1000"
)

// filledTemplate downloads the template and types rows under its header.
func filledTemplate(caller *Client, rows ...L) []byte {
	book, err := excelize.OpenReader(bytes.NewReader(caller.Do("GET /admin/dish/template").Body))
	require.NoError(caller.T, err)
	for i, row := range rows {
		require.NoError(caller.T, book.SetSheetRow("菜单", fmt.Sprint("A", i+2), &row))
	}
	written, err := book.WriteToBuffer()
	require.NoError(caller.T, err)
	return written.Bytes()
}

func TestAnImportIsPreviewedThenSavedAndKeepsWhatTheSheetDoesNotCarry(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner := shop.Owner
		tea := owner.AddDish("奶茶", 12, M{
			"description": "现煮", "image": "/tea.jpg", "dailyStock": 30, "flavors": []M{{"name": "甜度", "value": `["少糖","全糖"]`}},
		})
		meal := addSetmeal(owner, "套餐", 20, owner.AddDish("锅贴", 9, M{"dailyStock": 5}))
		owner.OK("PUT /admin/dish/soldOut", M{"id": tea, "soldOut": true})
		before, options := owner.OK(allDishes).Raw, owner.OK(at("GET /admin/dish/", tea)).Get("optionGroups").Value()
		file := filledTemplate(owner, L{"汤面", "担担面", "￥18", "麻香", nil, "20份"}, L{"饮品", "奶茶", 13.5}, L{"汤面", "锅贴", 9, nil, "停售", "不限"})

		preview := sendFile(owner, previewMenu, file).Data()
		has(t, preview, M{
			"added": 1, "changed": 2, "unchanged": 0, "newCategories": L{"汤面", "饮品"}, "ignoredSheets": L{}, "problemCount": 0,
			"dishes.1.changes.1": M{"title": M{"zh": "价格", "en": "Price"}, "before": "12.00", "after": "13.50"}, "dishes.2.changes.#.after": L{"汤面", "停售", "不限"},
		})
		assert.Equal(t, before, owner.OK(allDishes).Raw)

		assert.JSONEq(t, preview.Raw, sendFile(owner.Hire("manager"), importMenu, file).Data().Raw)
		has(t, owner.OK(at("GET /admin/dish/", tea)), M{
			"price": 13.5, "categoryName": "饮品", "description": "现煮", "image": "/tea.jpg", "dailyStock": 30, "soldOut": true, "status": 1, "optionGroups": options,
		})
		has(t, owner.OK(at("GET /admin/setmeal/", meal)), M{"status": 0})
		has(t, shop.OK("GET /user/menu"), M{"dishes.#.name": L{"奶茶", "担担面"}, "dishes.1.price": 18, "dishes.1.description": "麻香"})
		has(t, owner.OK("GET /admin/audit/page?action=dish.price"), M{"records.#.detail": L{"12.00 → 13.50"}})
	})
}

func TestOneBadCellSavesNothing(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner := shop.Owner
		owner.OK("POST /admin/category", M{"name": "套餐", "type": 2})
		file := filledTemplate(owner, L{"汤面", "担担面", 18}, L{"汤面", "牛肉面", "时价"}, L{"套餐", "双人餐", 68})
		says(t, sendFile(owner, importMenu, file).Refused(422, "import.bad_cells"), "有 2 处需要修改，没有导入任何内容。"+
			"「菜单」第 3 行 C 列：价格「时价」应为金额（元），最多两位小数。「菜单」第 4 行 A 列：分类「套餐」是套餐的分类，不能放菜品。")
		has(t, sendFile(owner, previewMenu, file).Data(), M{"problemCount": 2, "problems.#.row": L{3, 4}, "problems.#.column": L{"C", "A"}, "dishes": L{}})
		sendFile(owner, importMenu, []byte("分类,名称,价格")).Refused(422, "import.not_xlsx")
		sendFile(owner, importMenu, make([]byte, 10<<20+1)).Refused(413, "request.too_large")
		has(t, owner.OK(allDishes), M{"total": 0})
		has(t, owner.OK("GET /admin/category/page"), M{"total": 1})
	})
}

func TestImportingAnExportOfTwoThousandDishesChangesNothing(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner := shop.Owner
		var rows []L
		for i := range 2000 {
			rows = append(rows, L{fmt.Sprint("分类", i/100), fmt.Sprint("菜", i), float64(i+1) * 0.07})
		}
		file := filledTemplate(owner, rows...)
		added := 0
		for _, reply := range apitest.Together(2, func(int) Reply { return sendFile(owner, importMenu, file) }) {
			added += int(reply.Data().Get("added").Int())
		}
		assert.Equal(t, 2000, added, "two imports at once add each dish once")
		awkward := []string{"=1+1", "+86 套餐", "@SUM(A1)", "007", "1e3", "3-1", "#N/A", "名称", "a_x000D_b", "两\n行 <b>&😀", "Cola", "cola"}
		for i, name := range awkward {
			owner.AddDish(name, 999999.99, M{"description": name, "status": i % 2, "dailyStock": i})
		}

		export := owner.Do("GET /admin/dish/export").Body
		book, err := excelize.OpenReader(bytes.NewReader(export))
		require.NoError(t, err)
		for row := 2; row < 2+len(awkward); row++ {
			kind, err := book.GetCellType("菜单", fmt.Sprint("B", row))
			require.NoError(t, err)
			name, err := book.GetCellValue("菜单", fmt.Sprint("B", row))
			require.NoError(t, err)
			assert.Equal(t, excelize.CellTypeInlineString, kind, name)
			assert.Contains(t, awkward, name)
		}
		before, version := owner.OK(allDishes).Raw, shop.App.DB.Counter("menu").Seen()
		shop.Clock.Advance(time.Minute)
		has(t, sendFile(owner, importMenu, export).Data(), M{"added": 0, "changed": 0, "unchanged": 2000 + len(awkward), "ignoredColumns": L{}})
		assert.Equal(t, before, owner.OK(allDishes).Raw)
		assert.Equal(t, version, shop.App.DB.Counter("menu").Seen())
	})
}
