package db

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/disk"
)

// stagingFolder, inside the data folder, holds a database until it is whole.
const stagingFolder = "restoring"

// HoldsSQLite reports whether folder holds a database, without making one.
func HoldsSQLite(folder string) (bool, error) {
	file, err := os.Stat(filepath.Join(folder, SQLiteFile))
	if errors.Is(err, os.ErrNotExist) {
		return false, nil
	}
	return err == nil && file.Size() > 0, err
}

// checkStaging refuses a folder whose only shop is one that a restore was killed in the middle of.
func checkStaging(folder string) error {
	holds, err := HoldsSQLite(folder)
	if _, missing := os.Stat(filepath.Join(folder, stagingFolder)); err == nil && !holds && missing == nil {
		return ErrHalfRestored
	}
	return err
}

// InSQLite builds the database beside its place in folder, and then moves it there. A database that
// it replaces, which may be too damaged to read, is moved to the folder keepIn.
func (r Rebuild) InSQLite(ctx context.Context, folder, keepIn string, c clock.Clock) (replaced bool, err error) {
	if err := disk.PrivateFolder(folder); err != nil {
		return false, err
	}
	path, staging := filepath.Join(folder, SQLiteFile), filepath.Join(folder, stagingFolder)
	err = underSQLiteLock(ctx, sqliteURL(path), func() (err error) {
		if replaced, err = HoldsSQLite(folder); err != nil {
			return err
		}
		if replaced && !r.Replace {
			return ErrOccupied
		}
		if replaced && isOpenElsewhere(ctx, path) {
			return ErrInUse
		}
		if err := r.stage(ctx, staging, c); err != nil {
			return errors.Join(err, os.RemoveAll(staging))
		}
		if err := clearPlace(path, keepIn, replaced); err != nil {
			return err
		}
		if err := disk.Publish(filepath.Join(staging, SQLiteFile), path); err != nil {
			return err
		}
		return os.RemoveAll(staging)
	})
	return replaced, err
}

func (r Rebuild) stage(ctx context.Context, staging string, c clock.Clock) error {
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	d, err := OpenSQLite(ctx, staging, c)
	if err != nil {
		return err
	}
	// Closing the last connection folds the log into the file.
	return errors.Join(r.build(ctx, d, "PRAGMA foreign_keys = 0", "PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF"), d.Close())
}

// isOpenElsewhere relies on each connection to a WAL database holding a shared lock while it is open.
func isOpenElsewhere(ctx context.Context, path string) bool {
	probe, err := sql.Open("sqlite", sqliteURL(path)+"?_pragma=busy_timeout(500)&_pragma=locking_mode(EXCLUSIVE)")
	if err == nil {
		_, err = probe.ExecContext(ctx, "BEGIN EXCLUSIVE")
		err = errors.Join(err, probe.Close())
	}
	return errors.Is(classifySQLite(err), errContended)
}

// clearPlace leaves no log behind, which SQLite would apply to the new database.
func clearPlace(path, keepIn string, keep bool) error {
	away := os.Remove
	if keep {
		if err := os.Mkdir(keepIn, 0o700); err != nil {
			return err
		}
		away = func(file string) error { return os.Rename(file, filepath.Join(keepIn, filepath.Base(file))) }
	}
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		if err := away(path + suffix); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}
