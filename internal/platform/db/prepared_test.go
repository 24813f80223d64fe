package db_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

func TestMySQLKeepsFewStatementsPreparedAndNeedsNone(t *testing.T) {
	d, root := newMySQLNotes(t)
	_, err := d.Exec(t.Context(), "INSERT INTO notes VALUES (?)", 7)
	require.NoError(t, err)
	ask := func(shape int) {
		var sum int
		require.NoError(t, d.Get(t.Context(), &sum, fmt.Sprintf("SELECT note + %d FROM notes WHERE note = ?", shape), 7))
		assert.Equal(t, 7+shape, sum)
	}

	before := serverStatus(t, root, "Com_stmt_prepare")
	for range 5 {
		ask(0)
	}
	assert.Equal(t, before+1, serverStatus(t, root, "Com_stmt_prepare"))

	for shape := range 300 {
		ask(shape)
	}
	assert.InDelta(t, 100, serverStatus(t, root, "Prepared_stmt_count"), 2)

	_, err = root.ExecContext(t.Context(), "ALTER TABLE notes MODIFY note BIGINT")
	require.NoError(t, err)
	ask(299)

	_, err = root.ExecContext(t.Context(), "SET GLOBAL max_prepared_stmt_count = 0")
	require.NoError(t, err)
	ask(300)
	_, err = d.Exec(t.Context(), "DELETE FROM notes WHERE note = ?", 7)
	require.NoError(t, err)
	assert.Eventually(t, func() bool { return serverStatus(t, root, "Prepared_stmt_count") == 0 }, 10*time.Second, 10*time.Millisecond)
}

func TestAPreparedStatementSurvivesItsFailureAndLetsSQLiteClose(t *testing.T) {
	folder := t.TempDir()
	d, err := db.OpenSQLite(t.Context(), folder, clock.System{})
	require.NoError(t, err)
	_, err = d.Exec(t.Context(), "CREATE TABLE notes (note TEXT PRIMARY KEY)")
	require.NoError(t, err)
	for i, want := range []error{nil, db.ErrDuplicate, nil} {
		_, err := d.Exec(t.Context(), "INSERT INTO notes VALUES (?)", fmt.Sprint(i/2))
		require.ErrorIs(t, err, want)
	}
	var count int
	require.NoError(t, d.Get(t.Context(), &count, "SELECT COUNT(*) FROM notes WHERE note <> ?", ""))
	assert.Equal(t, 2, count)

	log := filepath.Join(folder, db.SQLiteFile+"-wal")
	require.FileExists(t, log)
	require.NoError(t, d.Close())
	assert.NoFileExists(t, log)
}
