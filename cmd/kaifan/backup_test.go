package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/db"
)

func TestBackupAndRestoreOverwriteNothingUnasked(t *testing.T) {
	t.Parallel()
	kaifan := newOperator(t).with("KAIFAN_ADMIN_PASSWORD=chosen-by-me", "KAIFAN_FORCE=true")
	file, folder, other := filepath.Join(kaifan.home, "店 #1.backup"), filepath.Join(kaifan.home, ".kaifan", "shop"), filepath.Join(kaifan.home, "new ?shop")
	kaifan.fails("there is no shop", "backup", file)
	shop, _, stop := kaifan.starts("serve")
	shop.Staff("admin", "chosen-by-me").AddDish("面", 10)

	kaifan.succeeds("backup", file)
	kaifan.fails("--force", "backup", file)
	kaifan.succeeds("backup", "--force", file)
	kaifan.fails("not a Kaifan backup", "backup", "--force", filepath.Join(folder, db.SQLiteFile))
	kaifan.fails("name a file", "backup", "--force", folder)
	assert.Contains(t, kaifan.succeeds("restore", "--check", file), "is whole")
	kaifan.fails("already holds a shop", "restore", file)
	kaifan.fails("stop every node", "restore", "--force", file)
	stop()

	require.NoError(t, os.Mkdir(other, 0o755))
	assert.Contains(t, kaifan.succeeds("restore", "--data", other, file), "0%")
	made, err := os.Stat(other)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), made.Mode().Perm())
	kaifan.fails("belongs to `kaifan serve`", "demo", "--data", other)
	shop, _, stop = kaifan.starts("serve", "--data", other)
	assert.Equal(t, "面", shop.Staff("admin", "chosen-by-me").OK("GET /admin/dish/page").Get("records.0.name").Str)
	stop()
}
