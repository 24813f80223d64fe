package db_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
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
