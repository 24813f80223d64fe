package menusheet

import (
	"cmp"
	"fmt"
	"slices"

	"kaifan/internal/category"
	"kaifan/internal/dish"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/workbook"
)

const (
	listedProblems = 100
	// A refusal is one message, so it spells out fewer.
	spelledProblems = 5
	excerptLength   = 24
)

var holdsSetmeals = errs.Rule("是套餐的分类，不能放菜品", "is a category of set meals, which takes no dishes")

// Plan is what an import does to the menu.
type Plan struct {
	Added         int      `json:"added"`
	Changed       int      `json:"changed"`
	Unchanged     int      `json:"unchanged"`
	NewCategories []string `json:"newCategories"`
	Dishes        []Step   `json:"dishes" doc:"Those added or changed, in the workbook's order"`

	ProblemCount int       `json:"problemCount" doc:"Above 0 only in a preview, which then plans nothing"`
	Problems     []Problem `json:"problems" doc:"The first 100"`

	IgnoredSheets  []string `json:"ignoredSheets" doc:"Hidden, or without the required columns"`
	IgnoredColumns []string `json:"ignoredColumns"`

	categoryIDs map[string]int64
	lastSort    int
}

// Step is one dish to add or change, as it will be.
type Step struct {
	Added    bool      `json:"added"`
	Category string    `json:"category"`
	Name     string    `json:"name"`
	Price    money.Fen `json:"price"`
	Changes  []Change  `json:"changes" doc:"Empty for a dish that is added"`

	input dish.Input
}

// Change is one property of a dish, spelled as in an export.
type Change struct {
	Title  errs.Text `json:"title"`
	Before string    `json:"before"`
	After  string    `json:"after"`
}

// Problem is a cell to correct.
type Problem struct {
	Sheet   string    `json:"sheet"`
	Row     int       `json:"row"`
	Column  string    `json:"column" example:"C"`
	Message errs.Text `json:"message"`
}

func (e entry) problem(column int, value string, rule *errs.Error) Problem {
	subject := columns[column].title()
	if value = excerpt(value); value != "" {
		subject = errs.Text{ZH: subject.ZH + "「" + value + "」", EN: subject.EN + " “" + value + "”"}
	}
	return Problem{e.sheet, e.row, workbook.ColumnName(e.header[column]), errs.Text{ZH: subject.ZH + rule.Text.ZH, EN: subject.EN + " " + rule.Text.EN}}
}

func excerpt(value string) string {
	value = text.Clean(value)
	short := fmt.Sprintf("%.*s", excerptLength, value)
	if len(short) < len(value) {
		short += "…"
	}
	return short
}

func summarize(problems []Problem) (all errs.Text) {
	for _, p := range problems[:min(len(problems), spelledProblems)] {
		all.ZH += fmt.Sprintf("「%s」第 %d 行 %s 列：%s。", p.Sheet, p.Row, p.Column, p.Message.ZH)
		all.EN += fmt.Sprintf(" Sheet “%s”, row %d, column %s: %s.", p.Sheet, p.Row, p.Column, p.Message.EN)
	}
	all.EN = text.Clean(all.EN)
	return all
}

// compare works out what must be saved for the menu to agree with a workbook.
func compare(c *content, categories []category.Category, dishes []dish.Dish) Plan {
	p := Plan{IgnoredSheets: c.sheets, IgnoredColumns: c.headings, categoryIDs: map[string]int64{}}
	ofSetmeals := map[string]bool{}
	for _, known := range categories {
		p.categoryIDs[known.Name], ofSetmeals[known.Name] = known.ID, known.Type != category.Dishes
		p.lastSort = max(p.lastSort, known.Sort)
	}
	problems := slices.Clone(c.problems)
	for _, e := range c.entries {
		if ofSetmeals[e.category] {
			problems = append(problems, e.problem(categoryColumn, e.category, holdsSetmeals))
		}
	}
	if p.ProblemCount = len(problems); p.ProblemCount > 0 {
		slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.Sheet, b.Sheet), a.Row-b.Row) })
		p.Problems = problems[:min(len(problems), listedProblems)]
		return p
	}
	byName := make(map[string]*dish.Dish, len(dishes))
	for i := range dishes {
		byName[dishes[i].Name] = &dishes[i]
	}
	for _, e := range c.entries {
		p.include(e.draft, byName[*e.input.Name])
	}
	return p
}

// include plans one row, given the dish of its name if there is one.
func (p *Plan) include(d draft, existing *dish.Dish) {
	step := Step{Added: existing == nil, Category: d.category, Name: *d.input.Name, Price: *d.input.Price, input: d.input}
	if step.Added {
		step.input.Status = cmp.Or(d.input.Status, new(toggle.On))
		p.Added++
	} else {
		if step.input.ID, step.Changes = existing.ID, changes(existing, d); step.Changes == nil {
			p.Unchanged++
			return
		}
		p.Changed++
	}
	if _, known := p.categoryIDs[d.category]; !known {
		p.categoryIDs[d.category], p.NewCategories = 0, append(p.NewCategories, d.category)
	}
	p.Dishes = append(p.Dishes, step)
}

func changes(before *dish.Dish, d draft) (found []Change) {
	after := *before
	patch.Apply(&after, d.input)
	after.CategoryName = d.category
	for _, c := range columns {
		if was, is := c.value(before), c.value(&after); was != is {
			found = append(found, Change{c.title(), fmt.Sprint(was), fmt.Sprint(is)})
		}
	}
	return found
}
