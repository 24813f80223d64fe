package db

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
)

type property struct {
	Name  string `db:"name"`
	Value string `db:"value"`
}

var (
	properties = NewTable[property]("properties", nil)
	secrets    = NewTable[property]("secrets", nil)
)

// Property returns a fact about this database, storing initial if it has none yet.
func (d *DB) Property(ctx context.Context, name, initial string) (string, error) {
	return d.firstValue(ctx, properties, property{name, initial})
}

// Secret returns a signing key that every node shares, made at random on first use.
func (d *DB) Secret(ctx context.Context, name string) ([]byte, error) {
	key, err := d.firstValue(ctx, secrets, property{name, rand.Text() + rand.Text()})
	return []byte(key), err
}

func (d *DB) firstValue(ctx context.Context, table *Table[property], initial property) (string, error) {
	stored, err := table.One(ctx, d, "name = ?", initial.Name)
	if errors.Is(err, sql.ErrNoRows) {
		err = d.InTx(ctx, func(ctx context.Context, tx *Tx) error {
			if err := table.Ensure(ctx, tx, []property{initial}, "name"); err != nil {
				return err
			}
			stored, err = table.One(ctx, tx, "name = ?", initial.Name)
			return err
		})
	}
	return stored.Value, err
}
