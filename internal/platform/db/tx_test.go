package db_test

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/testkit/servers"
)

// A page limit gives SQLITE_FULL, as a full disk does, and SQLite then rolls back by itself.
func TestNothingIsHalfSavedWhenTheDiskFillsInsideATransaction(t *testing.T) {
	n := newNotebook(t)
	_, err := n.Exec(t.Context(), "PRAGMA max_page_count = 10")
	require.NoError(t, err)
	err = n.InTx(t.Context(), func(ctx context.Context, tx *db.Tx) (failures error) {
		for _, note := range []string{"before", strings.Repeat("long", 50_000), "after"} {
			_, err := tx.Exec(ctx, "INSERT INTO notes VALUES (?)", note)
			failures = errors.Join(failures, err)
		}
		return failures
	})
	require.ErrorIs(t, err, db.ErrUnavailable)
	assert.Contains(t, errs.Of(err).Text.EN, "disk may be full")
	assert.Empty(t, n.stored(t))

	_, err = n.Do(t.Context(), "short")
	assert.NoError(t, err)
}

// newMySQLNotes also returns a connection of somebody else's to the same database.
func newMySQLNotes(t *testing.T) (*db.DB, *sql.DB) {
	t.Helper()
	dsn, err := servers.NewMySQL(t, servers.MySQLOptions{}).NewDatabase()
	require.NoError(t, err)
	d, err := db.OpenMySQL(t.Context(), dsn, clock.System{})
	require.NoError(t, err)
	other, err := sql.Open("mysql", dsn)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, errors.Join(d.Close(), other.Close())) })
	_, err = other.ExecContext(t.Context(), "CREATE TABLE notes (note INT)")
	require.NoError(t, err)
	return d, other
}

func serverStatus(t *testing.T, server *sql.DB, name string) (value int) {
	t.Helper()
	require.NoError(t, server.QueryRowContext(t.Context(), "SHOW GLOBAL STATUS LIKE '"+name+"'").Scan(&name, &value))
	return value
}

func TestACommitThatMySQLHoldsBackEndsAsAnUnknownOutcome(t *testing.T) {
	d, dump := newMySQLNotes(t)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	err := d.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		_, insertErr := tx.Exec(ctx, "INSERT INTO notes VALUES (1)")
		_, lockErr := dump.ExecContext(t.Context(), "FLUSH TABLES WITH READ LOCK")
		return errors.Join(insertErr, lockErr)
	})
	require.ErrorIs(t, err, db.ErrUnknownOutcome)
	require.ErrorIs(t, err, db.ErrUnavailable)

	require.NoError(t, dump.Close())
	_, err = d.Exec(t.Context(), "INSERT INTO notes VALUES (2)")
	assert.NoError(t, err)
}
