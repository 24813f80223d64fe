package nodes

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/servers"
)

// Main is servers.Main for a package that starts nodes:
//
//	func TestMain(m *testing.M) { nodes.Main(m) }
func Main(m *testing.M) {
	defer RemoveBinary()
	servers.Main(m)
}

var sourcesListed sync.Once

// New gives a test a node of its own. If the test fails, the node's log is shown.
func New(t testing.TB, options Options) *Node {
	t.Helper()
	sourcesListed.Do(func() { listSources(t) })
	node, err := Start(options)
	require.NoError(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("log of the node at %s:\n%s", node.Addr, node.Log())
		}
		node.Stop()
	})
	return node
}

// listSources opens the folders that the binary is built from. go test then knows that the result
// depends on them, and does not answer from its cache after they change.
func listSources(t testing.TB) {
	t.Helper()
	goMod, err := exec.CommandContext(t.Context(), "go", "env", "GOMOD").Output()
	require.NoError(t, err)
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	for _, folder := range []string{"cmd", "internal", "migrations"} {
		require.NoError(t, filepath.WalkDir(filepath.Join(root, folder), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
}
