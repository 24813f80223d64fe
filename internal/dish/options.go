package dish

import (
	"cmp"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
)

// Option is one thing that can be chosen.
type Option struct {
	ID        int64     `json:"id" doc:"Kept across edits, by this id or else by name"`
	Name      string    `json:"name" validate:"required,max=20" example:"大杯"`
	Price     money.Fen `json:"price" validate:"min=0,max=999999" doc:"Added to the dish's price" example:"3"`
	IsDefault bool      `json:"isDefault" doc:"Taken when nothing is chosen in a required group"`
	SoldOut   bool      `json:"soldOut" doc:"Set through the sold-out route"`
}

// Group is a question to the diner, such as size or toppings.
type Group struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name" validate:"required,max=32" example:"杯型"`
	Min     int      `json:"min" validate:"min=0,max=50" example:"1"`
	Max     int      `json:"max" validate:"min=1,max=50" example:"1"`
	Options []Option `json:"options" validate:"required,min=1,max=50,unique=Name,dive"`
}

// Groups are all of a dish's questions, in the order they are asked.
type Groups []Group

// Value stores the groups as one document.
func (g Groups) Value() (driver.Value, error) { return db.ToJSON(g) }

// Scan reads what Value stored.
func (g *Groups) Scan(stored any) error { return db.FromJSON(stored, g) }

var (
	badMinimum = errs.Rule("不能大于最多可选数或选项数", "must not exceed max or the number of options")
	hasComma   = errs.Rule("不能包含英文逗号", "must not contain a comma, which separates chosen options")
)

func (g Groups) check() error {
	for i, group := range g {
		path := fmt.Sprintf("optionGroups.%d.", i)
		if group.Min > min(group.Max, len(group.Options)) {
			return check.Field(path+"min", badMinimum)
		}
		if g[:i].named(group.Name) != nil {
			return check.Field(path+"name", check.Repeated)
		}
		for j, option := range group.Options {
			if strings.Contains(option.Name, ",") {
				return check.Field(fmt.Sprintf("%soptions.%d.name", path, j), hasComma)
			}
		}
	}
	return nil
}

func (g Groups) named(name string) *Group {
	return find(g, func(group Group) bool { return group.Name == name })
}

func (g Groups) option(id int64) *Option {
	for _, group := range g {
		if option := find(group.Options, func(o Option) bool { return o.ID == id }); option != nil {
			return option
		}
	}
	return nil
}

func find[T any](list []T, matches func(T) bool) *T {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return &list[i]
	}
	return nil
}

func (g Groups) clone() Groups {
	copied := slices.Clone(g)
	for i := range copied {
		copied[i].Options = slices.Clone(copied[i].Options)
	}
	return copied
}

// inherit gives edited groups the ids and sold-out marks of the stored ones, so that carts and
// "order again" survive an edit. What is new gets id 0.
func (g Groups) inherit(stored Groups) {
	taken, sent := map[int64]bool{0: true}, g.clone()
	claim := func(id int64) int64 {
		if taken[id] {
			return 0
		}
		taken[id] = true
		return id
	}
	for i := range g {
		group := &g[i]
		old := cmp.Or(find(stored, func(s Group) bool { return s.ID == group.ID }), stored.named(group.Name), &Group{})
		group.ID = claim(old.ID)
		for j := range group.Options {
			option := &group.Options[j]
			namesake := find(old.Options, func(o Option) bool { return o.Name == option.Name && sent.option(o.ID) == nil })
			was := cmp.Or(stored.option(option.ID), namesake, &Option{})
			option.ID, option.SoldOut = claim(was.ID), was.SoldOut
		}
		group.markDefaults()
	}
}

// markDefaults marks exactly Min options, keeping those that the merchant chose.
func (g *Group) markDefaults() {
	defaults := g.preferred(func(Option) bool { return true })
	for i := range g.Options {
		g.Options[i].IsDefault = find(defaults, func(o Option) bool { return o.Name == g.Options[i].Name }) != nil
	}
}

// preferred returns up to Min eligible options: the defaults, then the first ones.
func (g *Group) preferred(eligible func(Option) bool) []Option {
	var options []Option
	for _, wantDefault := range []bool{true, false} {
		for _, option := range g.Options {
			if len(options) < g.Min && option.IsDefault == wantDefault && eligible(option) {
				options = append(options, option)
			}
		}
	}
	return options
}

// unnumbered points to every id that is still 0.
func (g Groups) unnumbered() []*int64 {
	var ids []*int64
	for i := range g {
		ids = append(ids, &g[i].ID)
		for j := range g[i].Options {
			ids = append(ids, &g[i].Options[j].ID)
		}
	}
	return slices.DeleteFunc(ids, func(id *int64) bool { return *id != 0 })
}

// surcharges lists the priced options, for the audit trail.
func (g Groups) surcharges() string {
	var priced []string
	for _, group := range g {
		for _, option := range group.Options {
			if option.Price != 0 {
				priced = append(priced, option.Name+" +"+option.Price.String())
			}
		}
	}
	return "[" + strings.Join(priced, ", ") + "]"
}
