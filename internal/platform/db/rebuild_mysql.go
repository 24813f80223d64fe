package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
)

// unfinishedMark is a table that exists for as long as a MySQL database is not whole.
const unfinishedMark = "kaifan_restoring"

// checkWhole refuses a MySQL database that a restore has not finished.
func (d *DB) checkWhole(ctx context.Context) error {
	if d.dialect.goose != goose.DialectMySQL {
		return nil
	}
	marked, err := d.HasMySQLTable(ctx, unfinishedMark)
	if marked {
		return ErrHalfRestored
	}
	return err
}

// HasMySQLTable reports whether a MySQL database has a table of any of these names.
func (d *DB) HasMySQLTable(ctx context.Context, names ...string) (has bool, err error) {
	err = d.Get(ctx, &has, "SELECT COUNT(*) > 0 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name IN (?)", names)
	return has, err
}

// InMySQL builds the database in place, as MySQL cannot rename one. Before it drops a shop it calls
// keep. It leaves other programs' tables alone.
func (r Rebuild) InMySQL(ctx context.Context, d *DB, keep func() error) error {
	ours, err := tableNames(r.Files)
	if err != nil {
		return err
	}
	return d.dialect.exclusively(ctx, d.schemaPool.DB, func() error {
		if err := r.claim(ctx, d, ours, keep); err != nil {
			return err
		}
		// One DROP may name tables that refer to each other, if MariaDB meets the later ones first.
		slices.Reverse(ours)
		if err := d.define(ctx, "CREATE TABLE IF NOT EXISTS "+unfinishedMark+" (id INT PRIMARY KEY)", "DROP TABLE IF EXISTS "+strings.Join(ours, ", ")); err != nil {
			return err
		}
		if err := r.build(ctx, d, "SET SESSION foreign_key_checks = 0"); err != nil {
			return err
		}
		// Until it has counted the new rows, MySQL plans queries as if there were none.
		return d.define(ctx, "ANALYZE TABLE "+strings.Join(ours, ", "), "DROP TABLE "+unfinishedMark)
	})
}

func (d *DB) define(ctx context.Context, statements ...string) error {
	conn, err := d.schemaPool.Conn(ctx)
	if err != nil {
		return err
	}
	return errors.Join((&Loader{conn: conn}).exec(ctx, statements...), conn.Close())
}

// claim checks that the tables with our names may be dropped, and that no node is running on them.
func (r Rebuild) claim(ctx context.Context, d *DB, ours []string, keep func() error) error {
	if err := d.checkWhole(ctx); errors.Is(err, ErrHalfRestored) {
		return d.claimVacant(ctx, ours)
	} else if err != nil {
		return err
	}
	if taken, err := d.HasMySQLTable(ctx, ours...); err != nil {
		return err
	} else if !taken {
		return d.claimVacant(ctx, ours)
	}
	isShop, err := d.HasMySQLTable(ctx, properties.name)
	switch {
	case err != nil:
		return err
	case !isShop:
		return errors.New("the database holds another program's tables, with names that Kaifan needs: use an empty one")
	case !r.Replace:
		return ErrOccupied
	}
	if err := d.awaitSolitude(ctx); err != nil {
		return err
	}
	return keep()
}

// claimVacant is claim for a database without a shop. A node may have outlived the shop, and would
// serve the new one from stale memory. Beside another program's tables, its connections hide a node's.
func (d *DB) claimVacant(ctx context.Context, ours []string) error {
	var shared bool
	err := d.Get(ctx, &shared, "SELECT COUNT(*) > 0 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name NOT IN (?) AND table_name <> ?", ours, unfinishedMark)
	if shared || err != nil {
		return err
	}
	return d.awaitSolitude(ctx)
}

// awaitSolitude gives connections that were just closed two seconds to go. It sees those of the same
// MySQL user, and all of them if that user has the PROCESS privilege.
func (d *DB) awaitSolitude(ctx context.Context) error {
	var others int
	for range 20 {
		if err := d.Get(ctx, &others, "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE()"); err != nil {
			return err
		}
		others -= d.readPool.Stats().OpenConnections + d.writePool.Stats().OpenConnections + d.breaker.Link().pulse.Stats().OpenConnections
		if others <= 0 {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return fmt.Errorf("%w (other connections to the database: %d)", ErrInUse, others)
}

var createdTable = regexp.MustCompile(`CREATE TABLE (\w+)`)

// tableNames lists every table that any format has had, in the order they were made.
func tableNames(files fs.FS) ([]string, error) {
	scripts, err := fs.Glob(files, "*.sql")
	names := []string{goose.DefaultTablename}
	for _, name := range scripts {
		script, readErr := fs.ReadFile(files, name)
		err = errors.Join(err, readErr)
		for _, match := range createdTable.FindAllStringSubmatch(string(script), -1) {
			if !slices.Contains(names, match[1]) {
				names = append(names, match[1])
			}
		}
	}
	return names, err
}
