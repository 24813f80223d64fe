package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pressly/goose/v3"
)

// Migrate applies the numbered .sql files that the database lacks and returns its format, which is
// the number of the last. If it is about to change a database that has a format, it first calls before.
// It refuses a database that a newer release has migrated, or that is half restored.
func (d *DB) Migrate(ctx context.Context, files fs.FS, before func(format int64) error) (format int64, err error) {
	provider, err := d.provider(files)
	if err != nil {
		return 0, err
	}
	err = d.dialect.exclusively(ctx, d.schemaPool.DB, func() error {
		if err := d.checkWhole(ctx); err != nil {
			return err
		}
		var stored int64
		if stored, format, err = provider.GetVersions(ctx); err != nil {
			return err
		}
		if stored > format {
			return errNewerFormat(stored, format)
		}
		if 0 < stored && stored < format {
			if err := before(stored); err != nil {
				return err
			}
		}
		_, err = provider.Up(ctx)
		return err
	})
	return format, err
}

func errNewerFormat(stored, known int64) error {
	return fmt.Errorf("the data has format %d and this program knows only %d: install a newer Kaifan", stored, known)
}

// migrateTo is for a database that nobody else can reach.
func (d *DB) migrateTo(ctx context.Context, files fs.FS, format int64) error {
	provider, err := d.provider(files)
	if err != nil {
		return err
	}
	_, err = provider.UpTo(ctx, format)
	return err
}

func (d *DB) provider(files fs.FS) (*goose.Provider, error) {
	migrations, err := d.migrations(files)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(d.dialect.goose, d.schemaPool.DB, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
}

func (d *DB) migrations(files fs.FS) ([]*goose.Migration, error) {
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return nil, err
	}
	migrations := make([]*goose.Migration, len(names))
	for i, name := range names {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return nil, err
		}
		script, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		run := func(ctx context.Context, tx *sql.Tx) error { return d.runScript(ctx, tx, string(script)) }
		migrations[i] = goose.NewGoMigration(version, &goose.GoFunc{RunTx: run}, nil)
	}
	return migrations, nil
}

// runScript skips tables and indexes that exist: MySQL commits each one by itself, so an
// interrupted migration has to be able to run again.
func (d *DB) runScript(ctx context.Context, tx *sql.Tx, script string) error {
	for statement := range strings.SplitSeq(d.dialect.schemaWords.Replace(script), ";\n") {
		if strings.TrimSpace(statement) == "" {
			continue
		}
		_, err := tx.ExecContext(ctx, statement)
		if err != nil && !errors.Is(d.dialect.explain(err), errAlreadyExists) {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}
