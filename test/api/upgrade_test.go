package api_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/backup"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/testkit/apitest"
	"kaifan/migrations"
)

func latestFormat(t *testing.T) int64 {
	format, err := db.LatestFormat(migrations.Files)
	require.NoError(t, err)
	return format
}

// migrationsUpTo returns the first few migrations.
func migrationsUpTo(t *testing.T, format int64) fstest.MapFS {
	names, err := fs.Glob(migrations.Files, "*.sql")
	require.NoError(t, err)
	files := fstest.MapFS{}
	for _, name := range names {
		if name[:3] <= fmt.Sprintf("%03d", format) {
			script, err := fs.ReadFile(migrations.Files, name)
			require.NoError(t, err)
			files[name] = &fstest.MapFile{Data: script}
		}
	}
	return files
}

func TestAnOlderShopIsBackedUpBeforeItIsMigratedAndRestoresByMigrating(t *testing.T) {
	eachStorage(t, func(t *testing.T, empty func() app.Storage) {
		ctx, old := t.Context(), emptyStorage(t, "sqlite")
		d, err := db.OpenSQLite(ctx, old.DataDir, clock.System{})
		require.NoError(t, err)
		_, err = d.Migrate(ctx, migrationsUpTo(t, 2), nil)
		require.NoError(t, err)
		_, err = d.Exec(ctx, "INSERT INTO dining_tables (name, code) VALUES ('A1', 'printed')")
		require.NoError(t, errors.Join(err, d.Close()))
		assert.Contains(t, unzipped(t, backUp(t, old)), `"format":2,`, "a backup migrates nothing")

		// With nowhere to put the backup, nothing is migrated.
		backups := filepath.Join(old.DataDir, "backups")
		require.NoError(t, os.WriteFile(backups, nil, 0o600))
		_, _, err = old.Open(ctx, clock.System{})
		require.ErrorContains(t, err, "back up first")
		require.NoError(t, os.Remove(backups))

		shop := apitest.New(t, old)
		into := empty()
		_, err = restore(ctx, filepath.Join(backups, "before-upgrade-format-002.backup"), into, false, nil)
		require.NoError(t, err)
		assert.Contains(t, unzipped(t, backUp(t, into)), fmt.Sprintf(`"format":%d,`, latestFormat(t)))
		has(t, nodeOn(shop, into).Owner.OK("GET /admin/table/list"), M{"#.code": L{"printed"}})
	})
}

func TestANewTableNeedsNoBackupCode(t *testing.T) {
	t.Parallel()
	ctx, files, path := t.Context(), migrationsUpTo(t, 1), filepath.Join(t.TempDir(), "backup")
	files["002_new.sql"] = &fstest.MapFile{Data: []byte("CREATE TABLE things (id $SERIAL, size INT, doubled INT AS (size * 2) STORED, content $BYTES) $TABLE;\n" +
		"INSERT INTO things (size, content) VALUES (1, NULL), (2, X''), (3, X'00ff');\n")}
	from, err := db.OpenSQLite(ctx, t.TempDir(), clock.System{})
	require.NoError(t, err)
	_, err = from.Migrate(ctx, files, nil)
	require.NoError(t, err)
	_, err = backup.Source{DB: from, Migrations: files}.Save(ctx, path, false)
	require.NoError(t, errors.Join(err, from.Close()))

	file, err := backup.Open(ctx, path, files)
	require.NoError(t, err)
	into, err := db.OpenMySQL(ctx, emptyStorage(t, "mysql").MySQL, clock.System{})
	require.NoError(t, err)
	var things []string
	err = db.Rebuild{Files: files, Format: file.Format, Fill: file.Fill, Finish: func(ctx context.Context, d *db.DB) error {
		return d.Select(ctx, &things, "SELECT CONCAT(doubled, ':', COALESCE(HEX(content), 'null')) FROM things ORDER BY id")
	}}.InMySQL(ctx, into, nil)
	require.NoError(t, errors.Join(err, into.Close(), file.Close()))
	assert.Equal(t, []string{"2:null", "4:", "6:00FF"}, things)
}

func TestTheLastSevenNightsAreKept(t *testing.T) {
	t.Parallel()
	shop := apitest.New(t, emptyStorage(t, "sqlite"), apitest.Real)
	folder := filepath.Join(shop.Config.DataDir, "backups")
	want := []string{"mine.backup"}
	for night := range 9 {
		want = append(want, "nightly-"+shop.Time(0)[:len(time.DateOnly)]+".backup")
		require.NoError(t, shop.App.BackUpNightly(t.Context()))
		if night == 0 {
			require.NoError(t, os.WriteFile(filepath.Join(folder, "mine.backup"), nil, 0o600))
			killed := filepath.Join(folder, "nightly-2027-01-01.backup.1.partial")
			require.NoError(t, errors.Join(os.WriteFile(killed, nil, 0o600), os.Chtimes(killed, time.Time{}, time.Now().Add(-2*time.Hour))))
		}
		shop.Clock.Advance(15 * time.Hour) // 03:00 is still the same night.
		require.NoError(t, shop.App.BackUpNightly(t.Context()))
		shop.Clock.Advance(9 * time.Hour)
	}
	kept, err := fs.Glob(os.DirFS(folder), "*")
	require.NoError(t, err)
	assert.Equal(t, append(want[:1], want[3:]...), kept)
	restoredAs(t, shop, filepath.Join(folder, kept[7]), emptyStorage(t, "sqlite"))
}
