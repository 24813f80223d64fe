// Package cart holds what each diner means to order. A cart is one row, so locking that row is
// what lines up a diner's taps and submits.
package cart

import (
	"database/sql/driver"
	"errors"
	"slices"
	"strings"

	"kaifan/internal/menu"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
)

// A cart's limits.
const (
	MaxLines    = 100
	MaxQuantity = 999
)

// ErrFull refuses more than a cart holds.
var ErrFull = errs.New(errs.Invalid, "cart.full", "购物车最多 %d 种商品，每种最多 %d 份", "A cart holds at most %d lines of %d each.").With(MaxLines, MaxQuantity)

// Selection names an item, its options and how many.
type Selection struct {
	menu.Ref
	OptionIDs []int64 `json:"optionIds" validate:"max=60" doc:"A required group with none of these takes its default"`
	Flavor    string  `json:"dishFlavor" validate:"max=1300" doc:"Option names joined by commas, in any order. Used when there are no optionIds"`
	Number    *int    `json:"number" validate:"omitnil,min=1,max=999" doc:"1 if absent"`
}

// Quantity is how many are selected.
func (s Selection) Quantity() int {
	if s.Number == nil {
		return 1
	}
	return *s.Number
}

// entry is a stored line. It keeps how the item looked, for when the item has changed or gone.
type entry struct {
	ID int64 `json:"id"`
	menu.Ref
	OptionIDs []int64         `json:"optionIds"`
	Quantity  int             `json:"quantity"`
	Name      string          `json:"name"`
	Image     text.PictureURL `json:"image"`
	Label     string          `json:"label"`
	Fen       int64           `json:"fen"`
	Added     clock.Instant   `json:"added"`
}

type content struct {
	LastID  int64   `json:"lastId"`
	Entries []entry `json:"entries"`
}

func (c content) Value() (driver.Value, error) { return db.ToJSON(c) }

func (c *content) Scan(stored any) error { return db.FromJSON(stored, c) }

// Cart is one diner's cart.
type Cart struct {
	DinerID int64   `db:"user_id"`
	Content content `db:"content"`
}

var carts = db.NewTable[Cart]("carts", nil)

// Empty reports whether there is nothing in the cart.
func (c *Cart) Empty() bool { return len(c.Content.Entries) == 0 }

// Clear empties the cart in memory.
func (c *Cart) Clear() { c.Content.Entries = nil }

// Line is a cart line at today's price.
type Line struct {
	ID      int64 `json:"id"`
	DinerID int64 `json:"userId"`
	menu.Ref
	Name          string          `json:"name"`
	Image         text.PictureURL `json:"image"`
	Flavor        *string         `json:"dishFlavor"`
	OptionIDs     []int64         `json:"optionIds"`
	Quantity      int             `json:"number"`
	UnitPrice     money.Fen       `json:"amount" doc:"The unit price, with options"`
	PreviousPrice *money.Fen      `json:"previousAmount" doc:"The unit price when it was last added, if that differs"`
	CreateTime    clock.Instant   `json:"createTime"`
	Problem       *errs.Problem   `json:"problem" doc:"Why it cannot be ordered now"`

	// Pick is meaningful when there is no Problem.
	Pick menu.Pick `json:"-"`
}

// Lines prices the cart against the menu.
func (c *Cart) Lines(catalog *menu.Catalog) []Line {
	lines := make([]Line, len(c.Content.Entries))
	for i, e := range c.Content.Entries {
		line := Line{ID: e.ID, DinerID: c.DinerID, Ref: e.Ref, Quantity: e.Quantity, CreateTime: e.Added}
		pick, err := catalog.Pick(e.Ref, e.OptionIDs, "")
		switch {
		case errors.Is(err, menu.ErrNotFound):
			line.Problem = errs.ProblemOf(menu.ErrOffSale.With(e.Name))
		case err != nil:
			line.Problem = errs.ProblemOf(err)
		default:
			if pick.UnitPrice != money.Fen(e.Fen) {
				line.PreviousPrice = new(money.Fen(e.Fen))
			}
			line.Pick = pick
			e.show(pick)
		}
		line.Name, line.Image, line.OptionIDs, line.UnitPrice = e.Name, e.Image, e.OptionIDs, money.Fen(e.Fen)
		if e.Label != "" {
			line.Flavor = &e.Label
		}
		lines[i] = line
	}
	return lines
}

func (e *entry) show(pick menu.Pick) {
	e.Name, e.Image, e.Fen, e.Label, e.OptionIDs = pick.Name, pick.Image, int64(pick.UnitPrice), pick.Choice.Label, pick.Choice.OptionIDs
}

// Add puts a selection in the cart in memory, on the line of the same choice if there is one.
func (c *Cart) Add(catalog *menu.Catalog, s Selection, now clock.Instant) error {
	if err := s.Check(); err != nil {
		return err
	}
	pick, err := catalog.Pick(s.Ref, s.OptionIDs, s.Flavor)
	if err != nil {
		return err
	}
	at := c.find(catalog, s)
	if at < 0 && len(c.Content.Entries) >= MaxLines || at >= 0 && c.Content.Entries[at].Quantity+s.Quantity() > MaxQuantity {
		return ErrFull
	}
	if at < 0 {
		at = len(c.Content.Entries)
		c.Content.LastID++
		c.Content.Entries = append(c.Content.Entries, entry{ID: c.Content.LastID, Ref: s.Ref, Added: now})
	}
	c.Content.Entries[at].Quantity += s.Quantity()
	c.Content.Entries[at].show(pick)
	return nil
}

func (c *Cart) subtract(catalog *menu.Catalog, s Selection) error {
	if err := s.Check(); err != nil {
		return err
	}
	if at := c.find(catalog, s); at >= 0 {
		if c.Content.Entries[at].Quantity -= s.Quantity(); c.Content.Entries[at].Quantity <= 0 {
			c.Content.Entries = slices.Delete(c.Content.Entries, at, at+1)
		}
	}
	return nil
}

// find returns the position of a selection's line, or -1. A line that can no longer be ordered
// is found by what it stored, so that it can still be taken out.
func (c *Cart) find(catalog *menu.Catalog, s Selection) int {
	return slices.IndexFunc(c.Content.Entries, func(e entry) bool {
		if e.Ref.ID() != s.ID() {
			return false
		}
		wanted, wantedErr := catalog.Pick(s.Ref, s.OptionIDs, s.Flavor)
		if current, err := catalog.Pick(e.Ref, e.OptionIDs, ""); err == nil && wantedErr == nil {
			return slices.Equal(current.Choice.OptionIDs, wanted.Choice.OptionIDs)
		}
		if len(s.OptionIDs) > 0 {
			return slices.Equal(e.OptionIDs, slices.Sorted(slices.Values(s.OptionIDs)))
		}
		return slices.Equal(slices.Sorted(strings.SplitSeq(e.Label, ",")), slices.Sorted(strings.SplitSeq(s.Flavor, ",")))
	})
}
