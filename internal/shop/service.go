package shop

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/trail"
)

// Shop is a snapshot of the shop's rules. It is shared, so nobody changes it.
type Shop struct {
	Settings
	Status      toggle.Status
	PausedUntil clock.Instant
	Calendar    clock.Calendar
	Tables      []Table
}

// row is the shop table's only row.
type row struct {
	ID          int64         `db:"id"`
	Status      toggle.Status `db:"status"`
	PausedUntil clock.Instant `db:"paused_until"`
	Settings    Settings      `db:"settings"`
}

const rowID = 1

var rows = db.NewTable[row]("shop", nil)

// Service reads and changes the shop's rules.
type Service struct {
	db       *db.DB
	version  *db.Counter
	snapshot *db.Memo[*Shop]
}

// New returns the service. A new shop starts closed, with the default settings.
func New(ctx context.Context, d *db.DB) (*Service, error) {
	version := d.Counter("shop")
	s := &Service{db: d, version: version, snapshot: db.NewMemo(version, load)}
	err := d.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return rows.Ensure(ctx, tx, []row{{ID: rowID, Settings: defaultSettings()}}, "id")
	})
	if err == nil {
		_, err = s.Get(ctx)
	}
	return s, err
}

func load(ctx context.Context, q db.Querier) (*Shop, error) {
	stored, err := rows.Get(ctx, q, rowID)
	if err != nil {
		return nil, err
	}
	zone, err := time.LoadLocation(stored.Settings.TimeZone)
	if err != nil {
		return nil, err
	}
	all, err := tables.All(ctx, q, "TRUE ORDER BY id")
	return &Shop{
		Settings: stored.Settings, Status: stored.Status, PausedUntil: stored.PausedUntil,
		Calendar: clock.Calendar{Zone: zone, Cutoff: stored.Settings.DayCutoff}, Tables: all,
	}, err
}

// Get returns the current rules, usually from memory.
func (s *Service) Get(ctx context.Context) (*Shop, error) { return s.Read(ctx, s.db) }

// Read is Get for a caller that may be inside a transaction.
func (s *Service) Read(ctx context.Context, q db.Querier) (*Shop, error) {
	return s.snapshot.Get(ctx, q)
}

// Calendar returns the calendar of the rules last read.
func (s *Service) Calendar() clock.Calendar { return s.snapshot.Last().Calendar }

// TablesOnly reports whether the rules last read offer neither delivery nor pickup.
func (s *Service) TablesOnly() bool {
	rules := s.snapshot.Last()
	return !rules.Delivery && !rules.Pickup
}

// change commits work as a new version and reads it back, so that Calendar follows at once.
func (s *Service) change(ctx context.Context, work func(context.Context, *db.Tx) error) error {
	if err := s.db.InVersion(ctx, s.version, work); err != nil {
		return err
	}
	_, err := s.Get(ctx)
	return err
}

// SetStatus turns the switch, and ends any pause.
func (s *Service) SetStatus(ctx context.Context, status toggle.Status) error {
	return s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		return rows.Change(ctx, tx, rowID, func(r *row) error {
			before := r.Status
			r.Status, r.PausedUntil = status, 0
			return trail.RecordChange(ctx, tx, "shop.status", r.Settings.Name, before, status)
		})
	})
}

// PauseInput stops orders for a while.
type PauseInput struct {
	Minutes int `json:"minutes" validate:"min=0,max=43200" example:"30" doc:"0 ends the pause"`
}

// Pause stops orders until the time is up.
func (s *Service) Pause(ctx context.Context, in PauseInput) error {
	return s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		return rows.Change(ctx, tx, rowID, func(r *row) error {
			length := time.Duration(in.Minutes) * time.Minute
			if r.PausedUntil = tx.Now().Add(length); length == 0 {
				r.PausedUntil = 0 // "Until now" would refuse an order begun a moment ago, or on a slower clock.
			}
			return trail.Record(ctx, tx, "shop.pause", r.Settings.Name, length.String())
		})
	})
}

// Update changes the settings that are present.
func (s *Service) Update(ctx context.Context, in SettingsInput) error {
	return s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		return rows.Change(ctx, tx, rowID, func(r *row) error {
			before := r.Settings
			patch.Apply(&r.Settings, in)
			if r.Settings.PayOnHandover != before.PayOnHandover && !actor.From(ctx).Role.AtLeast(actor.Owner) {
				return errs.ErrForbidden.At("payOnHandover")
			}
			if err := r.Settings.check(); err != nil {
				return err
			}
			changes, err := differences(before, r.Settings)
			if changes == "" || err != nil {
				return err
			}
			return trail.Record(ctx, tx, "shop.settings", r.Settings.Name, changes)
		})
	})
}

// differences lists the changed settings, one to a line.
func differences(before, after Settings) (string, error) {
	var lines []string
	for field, value := range reflect.ValueOf(after).Fields() {
		was, err := json.Marshal(reflect.ValueOf(before).FieldByIndex(field.Index).Interface())
		if err != nil {
			return "", err
		}
		is, err := json.Marshal(value.Interface())
		if err != nil {
			return "", err
		}
		if string(was) != string(is) {
			lines = append(lines, fmt.Sprintf("%s: %s → %s", check.WireName(field), was, is))
		}
	}
	return strings.Join(lines, "\n"), nil
}
