package migrations_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Import rules cannot see SQL. A package writes a table by declaring it with db.NewTable, or by a statement of its own.
func TestEachTableIsWrittenByOnePackage(t *testing.T) {
	created := regexp.MustCompile(`CREATE TABLE (\w+)`)
	written := regexp.MustCompile(`NewTable\[.+?\]\("(\w+)"|(?:INSERT INTO|REPLACE INTO|DELETE FROM) (\w+)|UPDATE (\w+)\s+SET`)
	writers := map[string][]string{}
	var tables []string
	for _, folder := range []string{"migrations", "internal", "cmd"} {
		require.NoError(t, fs.WalkDir(os.DirFS(".."), folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(os.DirFS(".."), name)
			if folder == "migrations" {
				for _, match := range created.FindAllStringSubmatch(string(source), -1) {
					tables = append(tables, match[1])
				}
				return err
			}
			for _, match := range written.FindAllStringSubmatch(string(source), -1) {
				table := strings.Join(match[1:], "")
				writers[table] = append(writers[table], filepath.Dir(name))
			}
			return err
		}))
	}
	require.Contains(t, tables, "orders")
	for _, table := range tables {
		slices.Sort(writers[table])
		assert.Len(t, slices.Compact(writers[table]), 1, "packages that write %s", table)
	}
}
