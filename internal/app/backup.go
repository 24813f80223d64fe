package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"kaifan/internal/backup"
	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/migrations"
)

// A night's backup is due from this time in the shop's zone.
const nightlyFrom clock.TimeOfDay = 4 * 60

func (s Storage) series(reason string, keep int) backup.Series {
	return backup.Series{Folder: filepath.Join(s.DataDir, "backups"), Reason: reason, Keep: keep}
}

func (s Storage) nightly() backup.Series { return s.series("nightly", 7) }

func label(now clock.Instant) string { return now.In(time.UTC).Format("20060102T150405.000Z") }

func source(d *db.DB) backup.Source { return backup.Source{DB: d, Migrations: migrations.Files} }

// BackUp saves the shop to a file. It does not migrate, so a newer program can back up a running shop.
func (s Storage) BackUp(ctx context.Context, path string, replace bool, progress backup.Progress) (backup.Summary, error) {
	d, err := s.connect(ctx, clock.System{})
	if err != nil {
		return backup.Summary{}, err
	}
	shop := source(d)
	shop.Progress = progress
	summary, err := shop.Save(ctx, path, replace)
	return summary, errors.Join(err, d.Close())
}

func (s Storage) backUpBeforeMigrating(ctx context.Context, d *db.DB, from int64) error {
	if s.MySQL != "" {
		return nil
	}
	// Named by its format, so that a start which fails again and again does not push out the others.
	series, name := s.series("before-upgrade", 3), fmt.Sprintf("format-%03d", from)
	added, err := series.Add(ctx, source(d), name)
	if err == nil && !added {
		_, err = source(d).Save(ctx, series.Path(name), true)
	}
	if err != nil {
		return fmt.Errorf("back up first: %w", err)
	}
	return nil
}

func (a *App) backsUpNightly() bool { return !a.Demo && a.config.MySQL == "" }

// BackUpNightly backs up a real shop's embedded database, if that has not been done since last night.
func (a *App) BackUpNightly(ctx context.Context) error {
	if !a.backsUpNightly() {
		return nil
	}
	night := string(clock.Calendar{Zone: a.Shop.Calendar().Zone, Cutoff: nightlyFrom}.Day(a.DB.Now()))
	added, err := a.config.nightly().Add(ctx, source(a.DB), night)
	if added {
		a.config.Log.Info("backed up", "file", a.config.nightly().Path(night))
	}
	return err
}

// Restored says what an operator should know after a restore.
type Restored struct {
	// Kept is where the replaced shop now is, if there was one: a data folder, or a backup.
	Kept string
	// Unaccepted counts the orders that were waiting to be accepted, which are left to the staff.
	Unaccepted int
}

// Restore makes the shop that of a backup. It takes the place of another only if replace is set.
func (s Storage) Restore(ctx context.Context, file *backup.File, replace bool) (restored Restored, err error) {
	now := clock.System{}
	rebuild := db.Rebuild{
		Files: migrations.Files, Format: file.Format, Replace: replace, Fill: file.Fill,
		Finish: func(ctx context.Context, d *db.DB) error {
			return errors.Join(
				markLastRow(ctx, d, "refunds", payment.LastRestoredRefund), markLastRow(ctx, d, "orders", order.LastRestored),
				d.Get(ctx, &restored.Unaccepted, "SELECT COUNT(*) FROM orders WHERE status = ?", order.Waiting),
			)
		},
	}
	name := label(clock.Now(now))
	if s.MySQL == "" {
		keepIn := filepath.Join(s.DataDir, "replaced-"+name)
		replaced, err := rebuild.InSQLite(ctx, s.DataDir, keepIn, now)
		if replaced && err == nil {
			restored.Kept = keepIn
		}
		return restored, err
	}
	d, err := s.connect(ctx, now)
	if err != nil {
		return restored, err
	}
	err = rebuild.InMySQL(ctx, d, func() error {
		series := s.series("replaced", 3)
		if _, err := series.Add(ctx, source(d), name); err != nil {
			return fmt.Errorf("the shop that is there cannot be saved first, so restore into an empty database: %w", err)
		}
		restored.Kept = series.Path(name)
		return nil
	})
	return restored, errors.Join(err, d.Close())
}

// markLastRow raises a counter to a table's highest id.
func markLastRow(ctx context.Context, d *db.DB, table, counter string) error {
	return d.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		var last int64
		err := errors.Join(d.Sync(ctx, tx), tx.Get(ctx, &last, "SELECT COALESCE(MAX(id), 0) FROM "+table))
		if unmarked := last - d.Counter(counter).Seen(); unmarked > 0 && err == nil {
			_, err = tx.Reserve(ctx, counter, int(unmarked))
		}
		return err
	})
}
