package servers_test

import (
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/servers"
)

func TestMySQLKeepsCommitsThroughAKill(t *testing.T) {
	t.Parallel()
	server := servers.NewMySQL(t, servers.MySQLOptions{Durable: true})
	t.Log(server.Version)
	dsn, err := server.NewDatabase()
	require.NoError(t, err)
	db, err := sql.Open("mysql", dsn)
	require.NoError(t, err)
	defer func() { _ = db.Close() }()
	_, err = db.ExecContext(t.Context(), "CREATE TABLE kept AS SELECT @@innodb_flush_log_at_trx_commit AS flush")
	require.NoError(t, err)

	server.Kill()
	require.Error(t, db.PingContext(t.Context()))
	require.NoError(t, server.Restart())

	var flush int
	require.NoError(t, db.QueryRowContext(t.Context(), "SELECT flush FROM kept").Scan(&flush))
	assert.Equal(t, 1, flush)
}

func TestRedisGoesBackToASnapshot(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	do := func(args ...any) any {
		reply, err := server.Do(args...)
		require.NoError(t, err)
		return reply
	}
	do("SET", "stock", "100")
	snapshot, err := server.Snapshot()
	require.NoError(t, err)
	do("SET", "stock", "0")

	require.NoError(t, server.Restore(snapshot))
	assert.Equal(t, "100", do("GET", "stock"))

	require.NoError(t, server.Restart())
	assert.EqualValues(t, 0, do("DBSIZE"))
}

func TestRedisClusterSpreadsKeysOverThreeMasters(t *testing.T) {
	t.Parallel()
	cluster := servers.NewRedisCluster(t)
	client := redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{cluster.Masters[0].Addr}})
	defer func() { _ = client.Close() }()
	for i := range 30 {
		require.NoError(t, client.Set(t.Context(), fmt.Sprint("key", i), i, 0).Err())
	}
	require.Len(t, cluster.Masters, 3)
	for _, master := range cluster.Masters {
		keys, err := master.Do("DBSIZE")
		require.NoError(t, err)
		assert.Positive(t, keys)
	}
}

func TestNginxServesItsSite(t *testing.T) {
	t.Parallel()
	addr, err := servers.FreeAddr()
	require.NoError(t, err)
	servers.NewNginx(t, "server { listen "+addr+"; return 200 open; }", addr)

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+addr, nil)
	require.NoError(t, err)
	reply, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer func() { _ = reply.Body.Close() }()
	body, err := io.ReadAll(reply.Body)
	require.NoError(t, err)
	assert.Equal(t, "open", string(body))
}

func TestAMissingProgramNamesItsInstallLine(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := servers.StartRedis()
	var missing *servers.MissingError
	require.ErrorAs(t, err, &missing)
	assert.ErrorContains(t, err, "apt-get install redis-server")
}
