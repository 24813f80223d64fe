package dish_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"kaifan/internal/dish"
	"kaifan/internal/platform/money"
	"kaifan/internal/testkit/property"
)

func TestMain(m *testing.M) {
	property.Seed(500)
	m.Run()
}

func TestAChoiceIsCheckedAndPricedWhateverOrderItWasTappedIn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var d dish.Dish
		var tapped, meant []int64
		var surcharge money.Fen
		allowed := true
		for g := range rapid.IntRange(1, 4).Draw(t, "groups") {
			size := rapid.IntRange(1, 4).Draw(t, "options")
			group := dish.Group{Max: rapid.IntRange(1, size).Draw(t, "max")}
			group.Min = rapid.IntRange(0, group.Max).Draw(t, "min")
			var chosen []dish.Option
			for o := range size {
				id := int64(100 - 10*g - o)
				option := dish.Option{ID: id, Name: fmt.Sprint("o", id), Price: money.Fen(rapid.IntRange(0, 500).Draw(t, "price")), IsDefault: o >= size-group.Min}
				if group.Options = append(group.Options, option); rapid.Bool().Draw(t, "tapped") {
					chosen, tapped = append(chosen, option), append(tapped, id)
				}
			}
			if chosen == nil {
				chosen = group.Options[size-group.Min:]
			}
			for _, option := range chosen {
				meant, surcharge = append(meant, option.ID), surcharge+option.Price
			}
			allowed = allowed && len(chosen) >= group.Min && len(chosen) <= group.Max
			d.OptionGroups = append(d.OptionGroups, group)
		}

		choice, err := d.Choose(rapid.Permutation(tapped).Draw(t, "order"))
		if !allowed {
			require.ErrorIs(t, err, dish.ErrOptionCount)
			return
		}
		require.NoError(t, err)
		require.Equal(t, slices.Sorted(slices.Values(meant)), choice.OptionIDs)
		require.Equal(t, surcharge, choice.Surcharge)

		named, err := d.OptionsNamed(strings.Join(rapid.Permutation(strings.Split(choice.Label, ",")).Draw(t, "label"), ","))
		require.NoError(t, err)
		again, err := d.Choose(named)
		require.NoError(t, err)
		require.Equal(t, choice, again)
	})
}
