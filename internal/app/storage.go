package app

import (
	"context"
	"errors"
	"fmt"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/migrations"
)

func (s Storage) connect(ctx context.Context, c clock.Clock) (*db.DB, error) {
	if s.MySQL != "" {
		return db.OpenMySQL(ctx, s.MySQL, c)
	}
	return db.OpenSQLite(ctx, s.DataDir, c)
}

// Open connects to the shop's database, brings its schema up to date, and returns its format version.
// An embedded database is backed up before its schema changes.
func (s Storage) Open(ctx context.Context, c clock.Clock) (d *db.DB, format int64, err error) {
	if d, err = s.connect(ctx, c); err != nil {
		return nil, 0, err
	}
	if format, err = d.Migrate(ctx, migrations.Files, func(from int64) error { return s.backUpBeforeMigrating(ctx, d, from) }); err == nil {
		err = d.Sync(ctx, d)
	}
	if err != nil {
		return nil, 0, errors.Join(fmt.Errorf("migrate: %w", err), d.Close())
	}
	return d, format, nil
}

// HoldsShop reports whether a shop is there, without making one.
func (s Storage) HoldsShop(ctx context.Context) (holds bool, err error) {
	if s.MySQL == "" {
		return db.HoldsSQLite(s.DataDir)
	}
	d, err := s.connect(ctx, clock.System{})
	if err != nil {
		return false, err
	}
	holds, err = d.HasMySQLTable(ctx, "properties")
	return holds, errors.Join(err, d.Close())
}

// claim marks a new database as a demo's or a real shop's, and refuses the other kind for ever
// after: a demo's password is public and its payments are pretend.
func claim(ctx context.Context, d *db.DB, demo bool) error {
	kind := "serve"
	if demo {
		kind = "demo"
	}
	stored, err := d.Property(ctx, "kind", kind)
	if err == nil && stored != kind {
		return fmt.Errorf("this database belongs to `kaifan %s`: give `kaifan %s` another --data or --mysql", stored, kind)
	}
	return err
}
