package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"kaifan/internal/app"
	"kaifan/internal/backup"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/migrations"
)

type backupCommand struct {
	storageFlags
	File  string `arg:"" type:"path" help:"The file to write, such as shop.backup."`
	Force bool   `env:"-" help:"Replace an earlier backup of that name."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	storage, err := c.existing(ctx)
	if err != nil {
		return err
	}
	summary, err := storage.BackUp(ctx, c.File, c.Force, showProgress(func(rows int64) string { return fmt.Sprintf("%d rows", rows) }))
	if errors.Is(err, backup.ErrExists) {
		return fmt.Errorf("%s exists: choose another name, or replace it with --force", c.File)
	} else if err != nil {
		return err
	}
	fmt.Printf("Saved %d rows from %s to %s. It holds diners' details, so keep it private.\n", summary.Rows, describe(storage), c.File)
	return nil
}

type restoreCommand struct {
	storageFlags
	File  string `arg:"" type:"path" help:"A file written by kaifan backup."`
	Force bool   `env:"-" help:"Replace the shop that is there, keeping a copy of it."`
	Check bool   `env:"-" help:"Only verify the file."`
}

func (c *restoreCommand) Run(ctx context.Context) (err error) {
	fmt.Fprintf(os.Stderr, "Verifying %s\n", c.File)
	file, err := backup.Open(ctx, c.File, migrations.Files)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	fmt.Printf("The backup is whole: %d rows of format %d, taken %s.\n", file.Rows, file.Format, file.Time.Local().Format("2006-01-02 15:04:05 MST"))
	if c.Check {
		return nil
	}
	storage, err := c.storage(file.Demo)
	if err != nil {
		return err
	}
	file.Progress = showProgress(func(rows int64) string { return fmt.Sprintf("%d%%", 100*rows/max(file.Rows, 1)) })
	restored, err := storage.Restore(ctx, file, c.Force)
	if restored.Kept != "" {
		fmt.Printf("The shop that was there is kept in %s.\n", restored.Kept)
	}
	if errors.Is(err, db.ErrOccupied) {
		return fmt.Errorf("%s already holds a shop: choose another --data or --mysql, or replace it with --force", describe(storage))
	} else if err != nil {
		return err
	}
	advise(storage, file.Demo, restored.Unaccepted)
	return nil
}

func advise(storage app.Storage, demo bool, unaccepted int) {
	command := "serve"
	if demo {
		command = "demo"
	}
	fmt.Printf("Restored into %s, for `kaifan %s`. Everyone has to log in again.\n", describe(storage), command)
	if unaccepted > 0 {
		fmt.Printf("Orders not yet accepted in the backup: %d. They may have been served since, so they stay on the board: complete or reject each.\n", unaccepted)
	}
}

// showProgress prints a line at once, and then at most one every two seconds.
func showProgress(amount func(rows int64) string) backup.Progress {
	var shown clock.Instant
	return func(table string, rows int64) {
		if now := clock.Now(clock.System{}); now.Sub(shown) >= 2*time.Second {
			shown = now
			fmt.Fprintf(os.Stderr, "%12s  %s\n", amount(rows), table)
		}
	}
}
