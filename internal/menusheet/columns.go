package menusheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kaifan/internal/category"
	"kaifan/internal/dish"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
)

const (
	onSale    = "起售"
	offSale   = "停售"
	unlimited = "不限"
)

// cell is a cell as it is stored and as a spreadsheet shows it. The two differ only for numbers.
type cell struct{ stored, shown string }

// draft is what one row says. What it leaves blank is absent.
type draft struct {
	category string
	input    dish.Input
}

// column is all that import and export know about one property of a dish.
type column struct {
	// titles are the headings that mean it. The first is ours, and the second its English.
	titles   []string
	required bool
	// read takes a cell that is not blank, or returns the rule that it breaks.
	read func(cell, *draft) error
	// value is what an export holds: text, a number or money.
	value func(*dish.Dish) any
	width float64
	help  string
}

// The columns, in the order of an export.
const (
	categoryColumn = iota
	nameColumn
	priceColumn
	descriptionColumn
	statusColumn
	stockColumn
)

var columns = []column{
	categoryColumn: {
		titles: []string{"分类", "Category", "菜品分类", "商品分类", "分类名称", "类别", "分類"}, required: true, width: 16,
		help: "必填。没有的分类会自动新建。可以合并单元格。Required. A new category is created.",
		read: func(c cell, d *draft) error {
			d.category = c.shown
			return check.Rule(&category.Input{Name: &c.shown})
		},
		value: func(d *dish.Dish) any { return d.CategoryName },
	},
	nameColumn: {
		titles: []string{"名称", "Name", "菜品名称", "商品名称", "菜名", "品名", "菜品", "名稱", "Dish"}, required: true, width: 26,
		help:  "必填。已有同名菜品就修改它，否则新增。Required. A dish of this name is changed, or else added.",
		read:  func(c cell, d *draft) error { d.input.Name = &c.shown; return nil },
		value: func(d *dish.Dish) any { return d.Name },
	},
	priceColumn: {
		titles: []string{"价格", "Price", "单价", "售价", "價格"}, required: true, width: 12,
		help: "必填。单位是元，如 19.9。Required. In yuan, such as 19.9.",
		read: readPrice, value: func(d *dish.Dish) any { return d.Price },
	},
	descriptionColumn: {
		titles: []string{"描述", "Description", "菜品描述", "简介", "介绍"}, width: 48,
		help:  "留空则不变。Blank keeps what the dish has.",
		read:  func(c cell, d *draft) error { d.input.Description = &c.shown; return nil },
		value: func(d *dish.Dish) any { return d.Description },
	},
	statusColumn: {
		titles: []string{"状态", "Status", "售卖状态"}, width: 10,
		help: "起售或停售。留空则不变，新菜品直接起售。On or off. Blank keeps it, and puts a new dish on sale.",
		read: readStatus,
		value: func(d *dish.Dish) any {
			return map[toggle.Status]string{toggle.On: onSale, toggle.Off: offSale}[d.Status]
		},
	},
	stockColumn: {
		titles: []string{"每日库存", "Daily stock", "每日限量"}, width: 12,
		help: "每天的份数，或「不限」。留空则不变。Portions a day, or unlimited. Blank keeps it.",
		read: readStock,
		value: func(d *dish.Dish) any {
			if d.DailyStock == nil {
				return unlimited
			}
			return *d.DailyStock
		},
	},
}

func (c *column) title() errs.Text { return errs.Text{ZH: c.titles[0], EN: c.titles[1]} }

// parse puts a cell into a draft, under the same limits as the dish's form.
func (c *column) parse(from cell, d *draft) error {
	if from.stored == "" {
		if c.required {
			return check.Required
		}
		return nil
	}
	var alone draft
	if err := c.read(from, &alone); err != nil {
		return err
	}
	if err := check.Rule(&alone.input); err != nil {
		return err
	}
	return c.read(from, d)
}

var (
	notNumber = errs.Rule("被表格存成了日期、时间或百分比，请把单元格格式改为「常规」后重填",
		"is stored as a date, time or percentage. Set the cell's format to General and type it again")
	badStatus = errs.Rule("应为「起售」或「停售」", "must be 起售 or 停售 (on or off)")
	badStock  = errs.Rule("应为整数或「不限」", "must be a whole number, or 不限 (unlimited)")

	shownAsOther = regexp.MustCompile(`\d[-/:年月%]|[A-Za-z]{3}-\d|^(TRUE|FALSE)$`)
	wholeNumber  = regexp.MustCompile(`^(\d{1,3}(?:,\d{3})+|\d+)(?:\.0*)? ?份?$`)
	// Headings come with units, stars and spacing: 价格（元）, *名称, 名  称.
	decoration = regexp.MustCompile(`\(.*\)|/元|[\s\pZ*:]`)

	onWords        = []string{onSale, "启售", "在售", "上架", "启用", "是", "on", "onsale", "yes", "true", "1"}
	offWords       = []string{offSale, "下架", "禁用", "停用", "否", "off", "offsale", "no", "false", "0"}
	unlimitedWords = []string{unlimited, "不限量", "无限", "unlimited", "nolimit"}
)

// word folds away what people vary in a heading or a keyword.
func word(typed string) string {
	return strings.ToLower(decoration.ReplaceAllString(text.Narrow(typed), ""))
}

// number spells a cell's number in full, however its format rounds it.
func (c cell) number() (string, error) {
	if c.stored == c.shown {
		return c.stored, nil
	}
	value, err := strconv.ParseFloat(c.stored, 64)
	if err != nil || shownAsOther.MatchString(c.shown) {
		return "", notNumber
	}
	return strconv.FormatFloat(value, 'f', -1, 64), nil
}

func readPrice(c cell, d *draft) error {
	number, err := c.number()
	if err != nil {
		return err
	}
	price, err := money.Parse(strings.ReplaceAll(strings.Join(strings.Fields(number), " "), "。", "."))
	d.input.Price = &price
	return err
}

func readStatus(c cell, d *draft) error {
	on := slices.Contains(onWords, word(c.stored))
	if !on && !slices.Contains(offWords, word(c.stored)) {
		return badStatus
	}
	d.input.Status = new(toggle.Of(on))
	return nil
}

func readStock(c cell, d *draft) error {
	if slices.Contains(unlimitedWords, word(c.stored)) {
		d.input.DailyStock = patch.Set[int](nil)
		return nil
	}
	number, err := c.number()
	if err != nil {
		return err
	}
	match := wholeNumber.FindStringSubmatch(text.Narrow(number))
	if match == nil {
		return badStock
	}
	portions, err := strconv.Atoi(strings.ReplaceAll(match[1], ",", ""))
	if err != nil {
		return badStock
	}
	d.input.DailyStock = patch.Set(&portions)
	return nil
}
