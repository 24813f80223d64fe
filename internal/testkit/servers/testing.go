package servers

import (
	"errors"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// shared holds the MySQL server of this test binary.
var shared struct {
	inMain bool
	once   sync.Once
	mysql  *MySQL
	err    error
}

// Main runs a package's tests and then stops the server behind MySQLDSN:
//
//	func TestMain(m *testing.M) { servers.Main(m) }
func Main(m *testing.M) {
	shared.inMain = true
	m.Run() // the test binary exits with this result once TestMain returns
	if shared.mysql != nil {
		shared.mysql.Stop()
	}
}

// MySQLDSN returns a fresh, empty database on a server that the whole test binary shares.
// The package's TestMain must call Main.
func MySQLDSN(t testing.TB) string {
	t.Helper()
	require.True(t, shared.inMain, "add to this package: func TestMain(m *testing.M) { servers.Main(m) }")
	shared.once.Do(func() { shared.mysql, shared.err = StartMySQL(MySQLOptions{}) })
	Check(t, shared.err)
	dsn, err := shared.mysql.NewDatabase()
	require.NoError(t, err)
	return dsn
}

// NewMySQL gives a test a MySQL server of its own, which it may kill or freeze.
func NewMySQL(t testing.TB, options MySQLOptions) *MySQL {
	t.Helper()
	return own(t, func() (*MySQL, error) { return StartMySQL(options) })
}

// NewRedis gives a test a Redis server of its own.
func NewRedis(t testing.TB, args ...string) *Redis {
	t.Helper()
	return own(t, func() (*Redis, error) { return StartRedis(args...) })
}

// NewRedisCluster gives a test a three-master Cluster of its own.
func NewRedisCluster(t testing.TB) *RedisCluster {
	t.Helper()
	return own(t, StartRedisCluster)
}

// NewNginx gives a test an Nginx of its own; see StartNginx.
func NewNginx(t testing.TB, site, addr string) *Process {
	t.Helper()
	return own(t, func() (*Process, error) { return StartNginx(site, addr) })
}

func own[S interface{ Stop() }](t testing.TB, start func() (S, error)) S {
	t.Helper()
	server, err := start()
	Check(t, err)
	t.Cleanup(server.Stop)
	return server
}

// Check ends the test on an error. A missing program or system feature only skips it, unless KAIFAN_TEST_ALL=1.
func Check(t testing.TB, err error) {
	t.Helper()
	_, missing := errors.AsType[*MissingError](err)
	if (missing || errors.Is(err, errors.ErrUnsupported)) && os.Getenv("KAIFAN_TEST_ALL") != "1" {
		t.Skip(err)
	}
	require.NoError(t, err)
}
