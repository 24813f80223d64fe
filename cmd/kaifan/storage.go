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

func (f *storageFlags) storage(demo bool) (app.Storage, error) {
	if f.Data != "" || f.MySQL != "" {
		return app.Storage{DataDir: f.Data, MySQL: f.MySQL}, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return app.Storage{}, fmt.Errorf("%w: name a folder with --data", err)
	}
	folder := "shop"
	if demo {
		folder = "demo"
	}
	return app.Storage{DataDir: filepath.Join(home, ".kaifan", folder)}, nil
}

func describe(storage app.Storage) string {
	if storage.MySQL != "" {
		return "MySQL" // The DSN holds a password.
	}
	return storage.DataDir
}

// withShop opens a shop that exists, so that a mistyped folder or database is not taken for an empty one.
func (f *storageFlags) withShop(ctx context.Context, work func(*db.DB) error) error {
	storage, err := f.storage(false)
	if err != nil {
		return err
	}
	if holds, err := storage.HoldsShop(ctx); !holds {
		return cmp.Or(err, fmt.Errorf("there is no shop in %s: name it with --data or --mysql", describe(storage)))
	}
	d, _, err := storage.Open(ctx, clock.System{})
	if err != nil {
		return err
	}
	return errors.Join(work(d), d.Close())
}
