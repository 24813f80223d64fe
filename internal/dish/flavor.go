package dish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
)

// Flavor is how sky-take-out's clients see a free, pick-one group.
type Flavor struct {
	ID     int64  `json:"id"`
	DishID int64  `json:"dishId"`
	Name   string `json:"name" validate:"max=32" example:"辣度"`
	Value  string `json:"value" validate:"max=2000" doc:"A JSON array of the options' names, as text" example:"[\"不辣\",\"微辣\"]"`
}

var badFlavorValue = errs.Rule(`应为 JSON 数组，如 ["微辣","中辣"]，至多 50 项，每项至多 20 个字且不含英文逗号`,
	`must be a JSON array such as ["mild","hot"], of at most 50 names with at most 20 characters and no comma`)

func (g *Group) isFlavor() bool {
	return g.Min == 1 && g.Max == 1 && !slices.ContainsFunc(g.Options, func(o Option) bool { return o.Price != 0 })
}

func (g *Group) optionNames() []string {
	names := make([]string, len(g.Options))
	for i, option := range g.Options {
		names[i] = option.Name
	}
	return names
}

func (g Groups) flavors(dishID int64) ([]Flavor, error) {
	var flavors []Flavor
	for _, group := range g {
		if group.isFlavor() {
			value, err := json.Marshal(group.optionNames())
			if err != nil {
				return nil, err
			}
			flavors = append(flavors, Flavor{ID: group.ID, DishID: dishID, Name: group.Name, Value: string(value)})
		}
	}
	return flavors, nil
}

// flavorGroups reads flavours as groups, dropping rows with nothing to choose.
func flavorGroups(flavors []Flavor) (Groups, error) {
	var groups Groups
	for i, flavor := range flavors {
		path := fmt.Sprintf("flavors.%d.", i)
		var names []string
		if err := json.Unmarshal([]byte(cmp.Or(flavor.Value, "[]")), &names); err != nil || len(names) > 50 {
			return nil, check.Field(path+"value", badFlavorValue)
		}
		group := Group{Name: flavor.Name, Min: 1, Max: 1}
		for _, name := range names {
			if name = text.Clean(name); utf8.RuneCountInString(name) > 20 || strings.Contains(name, ",") {
				return nil, check.Field(path+"value", badFlavorValue)
			}
			if name != "" && !slices.Contains(group.optionNames(), name) {
				group.Options = append(group.Options, Option{Name: name})
			}
		}
		switch {
		case len(group.Options) == 0:
			continue
		case group.Name == "":
			return nil, check.Field(path+"name", check.Required)
		case groups.named(group.Name) != nil:
			return nil, check.Field(path+"name", check.Repeated)
		}
		groups = append(groups, group)
	}
	return groups, nil
}

// withFlavors applies to g what the flavours change of the stored groups. Edit forms post back
// both views of a dish, and the view that was not touched must not undo the other.
func (g Groups) withFlavors(flavors []Flavor, stored Groups) (Groups, error) {
	wanted, err := flavorGroups(flavors)
	if err != nil {
		return nil, err
	}
	g = slices.DeleteFunc(g, func(group Group) bool {
		old := stored.named(group.Name)
		return group.isFlavor() && old != nil && old.isFlavor() && wanted.named(group.Name) == nil
	})
	for i, group := range wanted {
		old, current := stored.named(group.Name), g.named(group.Name)
		switch {
		case old != nil && old.isFlavor() && slices.Equal(old.optionNames(), group.optionNames()):
		case current == nil:
			g = append(g, group)
		case current.isFlavor():
			for j, option := range group.Options {
				group.Options[j] = *cmp.Or(find(current.Options, func(o Option) bool { return o.Name == option.Name }), &option)
			}
			current.Options = group.Options
		default:
			return nil, check.Field(fmt.Sprintf("flavors.%d.name", i), check.Repeated)
		}
	}
	return g, nil
}
