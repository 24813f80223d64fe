package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/migrations"
)

// Open connects to the shop's database, brings its schema up to date, and returns its format version.
func (s Storage) Open(ctx context.Context, c clock.Clock) (d *db.DB, format int64, err error) {
	if s.MySQL != "" {
		d, err = db.OpenMySQL(ctx, s.MySQL, c)
	} else {
		d, err = db.OpenSQLite(ctx, s.DataDir, c)
	}
	if err != nil {
		return nil, 0, err
	}
	if format, err = d.Migrate(ctx, migrations.Files); err == nil {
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
		_, err := os.Stat(filepath.Join(s.DataDir, db.SQLiteFile))
		return !errors.Is(err, os.ErrNotExist), nil
	}
	d, err := db.OpenMySQL(ctx, s.MySQL, clock.System{})
	if err != nil {
		return false, err
	}
	err = d.Get(ctx, &holds, "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'properties'")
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
