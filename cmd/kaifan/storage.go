package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"kaifan/internal/app"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

type storageFlags struct {
	Data  string `type:"path" placeholder:"DIR" help:"Folder of the embedded database. Default: ~/.kaifan/shop, or ~/.kaifan/demo."`
	MySQL string `name:"mysql" placeholder:"DSN" help:"Use MySQL or MariaDB: user:password@tcp(host:3306)/database."`
}

// storage gives a MySQL shop a data folder too, for the backup of a shop that a restore replaces.
func (f *storageFlags) storage(demo bool) (app.Storage, error) {
	storage := app.Storage{DataDir: f.Data, MySQL: f.MySQL}
	if f.Data != "" {
		return storage, nil
	}
	home, err := os.UserHomeDir()
	if err != nil && f.MySQL == "" {
		return storage, fmt.Errorf("%w: name a folder with --data", err)
	}
	folder := "shop"
	if demo {
		folder = "demo"
	}
	storage.DataDir = filepath.Join(home, ".kaifan", folder)
	return storage, nil
}

func describe(storage app.Storage) string {
	if storage.MySQL != "" {
		return "MySQL" // The DSN holds a password.
	}
	return storage.DataDir
}

// existing finds a shop that exists, so that a mistyped folder or database is not taken for an empty one.
func (f *storageFlags) existing(ctx context.Context) (app.Storage, error) {
	storage, err := f.storage(false)
	if err != nil {
		return storage, err
	}
	if holds, err := storage.HoldsShop(ctx); !holds {
		return storage, cmp.Or(err, fmt.Errorf("there is no shop in %s: name it with --data or --mysql", describe(storage)))
	}
	return storage, nil
}

func (f *storageFlags) withShop(ctx context.Context, work func(*db.DB) error) error {
	storage, err := f.existing(ctx)
	if err != nil {
		return err
	}
	d, _, err := storage.Open(ctx, clock.System{})
	if err != nil {
		return err
	}
	return errors.Join(work(d), d.Close())
}
