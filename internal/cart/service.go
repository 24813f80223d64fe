package cart

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"

	"kaifan/internal/menu"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

// Service keeps the cart of the context's diner.
type Service struct {
	db    *db.DB
	menu  *menu.Service
	edits *db.Batcher[edit, struct{}]
}

// edit changes one cart in memory. One that fails leaves the cart as it was.
type edit struct {
	dinerID int64
	apply   func(c *Cart, catalog *menu.Catalog, now clock.Instant) error
}

// New returns the service.
func New(d *db.DB, m *menu.Service) *Service {
	s := &Service{db: d, menu: m}
	s.edits = db.NewBatcher(d, s.applyEdits)
	return s
}

// Get reads the cart.
func (s *Service) Get(ctx context.Context) (*Cart, error) {
	c, err := carts.One(ctx, s.db, "user_id = ?", actor.From(ctx).ID)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return &c, err
}

// List returns the lines at today's prices.
func (s *Service) List(ctx context.Context) ([]Line, error) {
	c, err := s.Get(ctx)
	if err != nil {
		return nil, err
	}
	catalog, err := s.menu.Catalog(ctx, s.db)
	if err != nil {
		return nil, err
	}
	return c.Lines(catalog), nil
}

// Add adds a selection.
func (s *Service) Add(ctx context.Context, selection Selection) error {
	return s.edit(ctx, func(c *Cart, catalog *menu.Catalog, now clock.Instant) error { return c.Add(catalog, selection, now) })
}

// AddAvailable adds the selections that can be ordered, and returns for each one why it was not.
func (s *Service) AddAvailable(ctx context.Context, selections []Selection) ([]error, error) {
	refusals := make([]error, len(selections))
	err := s.edit(ctx, func(c *Cart, catalog *menu.Catalog, now clock.Instant) error {
		for i, selection := range selections {
			refusals[i] = c.Add(catalog, selection, now)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return refusals, nil
}

// Subtract takes a selection away, dropping its line at zero. A line that is not there is no error.
func (s *Service) Subtract(ctx context.Context, selection Selection) error {
	return s.edit(ctx, func(c *Cart, catalog *menu.Catalog, _ clock.Instant) error { return c.subtract(catalog, selection) })
}

// Remove drops a line. A line that is not there is no error.
func (s *Service) Remove(ctx context.Context, lineID int64) error {
	return s.edit(ctx, func(c *Cart, _ *menu.Catalog, _ clock.Instant) error {
		c.Content.Entries = slices.DeleteFunc(c.Content.Entries, func(e entry) bool { return e.ID == lineID })
		return nil
	})
}

// Clear empties the cart.
func (s *Service) Clear(ctx context.Context) error {
	return s.edit(ctx, func(c *Cart, _ *menu.Catalog, _ clock.Instant) error {
		c.Clear()
		return nil
	})
}

func (s *Service) edit(ctx context.Context, apply func(*Cart, *menu.Catalog, clock.Instant) error) error {
	_, err := s.edits.Do(ctx, edit{actor.From(ctx).ID, apply})
	return err
}

func (s *Service) applyEdits(ctx context.Context, tx *db.Tx, edits []edit) ([]db.Result[struct{}], error) {
	dinerIDs := make([]int64, len(edits))
	for i, e := range edits {
		dinerIDs[i] = e.dinerID
	}
	var locked map[int64]*Cart
	err := tx.Together(
		func() (err error) { locked, err = lockOrMake(ctx, tx, dinerIDs); return err },
		func() error { return s.db.Sync(ctx, tx) },
	)
	if err != nil {
		return nil, err
	}
	catalog, err := s.menu.Catalog(ctx, tx)
	if err != nil {
		return nil, err
	}
	results := make([]db.Result[struct{}], len(edits))
	for i, e := range edits {
		results[i].Err = e.apply(locked[e.dinerID], catalog, tx.Now())
	}
	return results, s.Save(ctx, tx, locked)
}

// Lock locks and reads the diners' carts. One who has never had a cart gets an empty one, which is not locked.
func (s *Service) Lock(ctx context.Context, tx *db.Tx, dinerIDs []int64) (map[int64]*Cart, error) {
	locked, err := lockStored(ctx, tx, dinerIDs)
	for _, id := range dinerIDs {
		if locked[id] == nil {
			locked[id] = &Cart{DinerID: id}
		}
	}
	return locked, err
}

func lockStored(ctx context.Context, tx *db.Tx, dinerIDs []int64) (map[int64]*Cart, error) {
	return carts.Keyed(ctx, tx, func(c *Cart) int64 { return c.DinerID }, "user_id IN (?) ORDER BY user_id"+tx.ForUpdate(), dinerIDs)
}

func lockOrMake(ctx context.Context, tx *db.Tx, dinerIDs []int64) (map[int64]*Cart, error) {
	locked, err := lockStored(ctx, tx, dinerIDs)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Sorted(slices.Values(dinerIDs)), func(id int64) bool { return locked[id] != nil })
	blank := make([]Cart, len(missing))
	for i, id := range missing {
		blank[i].DinerID = id
	}
	if err := carts.Ensure(ctx, tx, blank, "user_id"); err != nil {
		return nil, err
	}
	made, err := lockStored(ctx, tx, missing)
	maps.Copy(locked, made)
	return locked, err
}

// Save writes locked carts.
func (s *Service) Save(ctx context.Context, tx *db.Tx, locked map[int64]*Cart) error {
	rows := make([]Cart, 0, len(locked))
	for _, c := range locked {
		rows = append(rows, *c)
	}
	return carts.Upsert(ctx, tx, rows, "user_id")
}
