package dish

import (
	"cmp"
	"slices"
	"strings"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
)

// MaxChosen is the most options that one choice may hold.
const MaxChosen = 60

// Refusals of a diner's choice.
var (
	ErrUnknownOption = errs.New(errs.Invalid, "dish.unknown_option", "「%s」没有所选的规格或口味，请重新选择", "%s does not have a chosen option. Choose again.")
	ErrOptionCount   = errs.New(errs.Invalid, "dish.option_count", "「%s」的%s应选 %d 到 %d 项", "For %s, %s takes from %d to %d choices.")
	ErrTooManyChosen = errs.New(errs.Invalid, "dish.too_many_options", "「%s」至多选 %d 项", "%s takes at most %d options.")
	ErrOptionSoldOut = errs.New(errs.Conflict, "dish.option_sold_out", "「%s」的%s已售罄", "For %s, %s is sold out.")
)

// Choice is a checked set of options. Equal sets give equal values, whatever order they were tapped in.
type Choice struct {
	// OptionIDs are in ascending order.
	OptionIDs []int64
	// Label joins the names with commas, in menu order.
	Label     string
	Surcharge money.Fen
}

// Choose checks and prices options. A required group in which nothing is chosen takes its default.
func (d *Dish) Choose(optionIDs []int64) (Choice, error) {
	if slices.ContainsFunc(optionIDs, func(id int64) bool { return d.OptionGroups.option(id) == nil }) {
		return Choice{}, ErrUnknownOption.With(d.Name)
	}
	var choice Choice
	var names []string
	for _, group := range d.OptionGroups {
		chosen, err := d.chooseIn(&group, optionIDs)
		if err != nil {
			return Choice{}, err
		}
		for _, option := range chosen {
			choice.OptionIDs = append(choice.OptionIDs, option.ID)
			choice.Surcharge += option.Price
			names = append(names, option.Name)
		}
	}
	if len(names) > MaxChosen {
		return Choice{}, ErrTooManyChosen.With(d.Name, MaxChosen)
	}
	slices.Sort(choice.OptionIDs)
	choice.Label = strings.Join(names, ",")
	return choice, nil
}

func (d *Dish) chooseIn(group *Group, optionIDs []int64) ([]Option, error) {
	picked := func(o Option) bool { return slices.Contains(optionIDs, o.ID) }
	if !slices.ContainsFunc(group.Options, picked) {
		defaults := group.preferred(func(o Option) bool { return !o.SoldOut })
		if len(defaults) < group.Min {
			return nil, ErrOptionSoldOut.With(d.Name, group.Name)
		}
		picked = func(o Option) bool { return slices.Contains(defaults, o) }
	}
	chosen := slices.DeleteFunc(slices.Clone(group.Options), func(o Option) bool { return !picked(o) })
	if gone := find(chosen, func(o Option) bool { return o.SoldOut }); gone != nil {
		return nil, ErrOptionSoldOut.With(d.Name, gone.Name)
	}
	if len(chosen) < group.Min || len(chosen) > group.Max {
		return nil, ErrOptionCount.With(d.Name, group.Name, group.Min, group.Max)
	}
	return chosen, nil
}

// OptionsNamed finds the options in a label such as "少冰,半糖". A name that several groups share goes
// to the first that has room once the other names are placed. A dish without options ignores the label.
func (d *Dish) OptionsNamed(label string) ([]int64, error) {
	if len(d.OptionGroups) == 0 {
		return nil, nil
	}
	type candidate struct{ group, option int }
	var names [][]candidate
	for name := range strings.SplitSeq(label, ",") {
		if name = text.Clean(name); name == "" {
			continue
		}
		var candidates []candidate
		for g, group := range d.OptionGroups {
			if o := slices.Index(group.optionNames(), name); o >= 0 {
				candidates = append(candidates, candidate{g, o})
			}
		}
		if candidates == nil {
			return nil, ErrUnknownOption.With(d.Name)
		}
		names = append(names, candidates)
	}
	slices.SortStableFunc(names, func(a, b []candidate) int { return cmp.Compare(len(a), len(b)) })
	var ids []int64
	filled := make([]int, len(d.OptionGroups))
	for _, candidates := range names {
		best := cmp.Or(find(candidates, func(c candidate) bool { return filled[c.group] < d.OptionGroups[c.group].Max }), &candidates[0])
		filled[best.group]++
		ids = append(ids, d.OptionGroups[best.group].Options[best.option].ID)
	}
	return ids, nil
}
