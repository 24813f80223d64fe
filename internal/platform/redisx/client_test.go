package redisx_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/redisx"
	"kaifan/internal/testkit/redistest"
	"kaifan/internal/testkit/servers"
)

var quiet = slog.New(slog.DiscardHandler)

func do(ctx context.Context, c *redisx.Client, args ...any) error {
	return c.Do(ctx, func(ctx context.Context, r redis.UniversalClient) error { return r.Do(ctx, args...).Err() })
}

// openLogged also returns a function that counts the log lines holding a phrase.
func openLogged(t *testing.T, url string) (*redisx.Client, func(phrase string) int) {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	client, err := redisx.Open(url, "test", slog.New(slog.NewTextHandler(file, nil)))
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = client.Close(), file.Close() })
	return client, func(phrase string) int {
		text, _ := os.ReadFile(file.Name())
		return strings.Count(string(text), phrase)
	}
}

func TestABadURLIsRefusedWithoutItsPassword(t *testing.T) {
	for _, url := range []string{
		"", "127.0.0.1:6379", "http://:hunter2@127.0.0.1", "redis://:hunter2%zz@127.0.0.1",
		"redis://:hunter2/x@127.0.0.1", "redis://:hunter2@127.0.0.1/first", "unix://:hunter2@/none.sock",
	} {
		_, err := redisx.Open(url, "test", quiet)
		require.ErrorContains(t, err, "redis://", url)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestANilClientIsDown(t *testing.T) {
	var none *redisx.Client
	assert.False(t, none.Up())
	require.ErrorIs(t, do(t.Context(), none, "PING"), redisx.ErrDown)
	_, err := none.Run(t.Context(), echo, nil)
	require.ErrorIs(t, err, redisx.ErrDown)
	assert.NoError(t, none.Close())
}

func TestThePasswordIsUsedAndAWrongOneIsNamedInTheLog(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t, "--requirepass", "p@ss")
	assert.True(t, redistest.Open(t, "redis://:p%40ss@"+server.Addr+"/3").Up())

	client, logged := openLogged(t, "redis://:hunter2@"+server.Addr)
	assert.False(t, client.Up())
	assert.Equal(t, 1, logged("WRONGPASS"))
	assert.Zero(t, logged("hunter2"))
}

func TestTheBreakerOpensAndClosesWithOneLogLineEachWay(t *testing.T) {
	t.Parallel()
	type step func(*servers.Redis) error
	maxMemory := func(limit string) step {
		return func(r *servers.Redis) error { _, err := r.Do("CONFIG", "SET", "maxmemory", limit); return err }
	}
	for name, outage := range map[string]struct{ begin, end step }{
		"killed": {func(r *servers.Redis) error { r.Kill(); return nil }, (*servers.Redis).Restart},
		"frozen": {(*servers.Redis).Freeze, (*servers.Redis).Thaw},
		"full":   {maxMemory("1"), maxMemory("0")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := servers.NewRedis(t)
			client, logged := openLogged(t, server.URL())
			require.NoError(t, do(t.Context(), client, "SET", "a", 1))

			require.NoError(t, outage.begin(server))
			var callers sync.WaitGroup
			for range 100 {
				callers.Go(func() { assert.Error(t, do(t.Context(), client, "SET", "a", 1)) })
			}
			callers.Wait()
			redistest.Await(t, client, false)
			require.ErrorIs(t, client.Do(t.Context(), func(context.Context, redis.UniversalClient) error {
				t.Error("a call went out while the breaker was open")
				return nil
			}), redisx.ErrDown)

			require.NoError(t, outage.end(server))
			redistest.Await(t, client, true)
			require.NoError(t, do(t.Context(), client, "SET", "a", 1))
			require.NoError(t, client.Close())
			assert.Equal(t, []int{1, 1, 2}, []int{logged("Redis is down"), logged("Redis is up"), logged("\n")})
		})
	}
}

func TestAFreezeEndsACallThatWouldBlockForAnHour(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	client := redistest.Open(t, server.URL())
	err := client.DoBlocking(t.Context(), time.Hour, func(ctx context.Context, r redis.UniversalClient) error {
		require.NoError(t, r.Ping(ctx).Err())
		require.NoError(t, server.Freeze())
		return r.BLPop(ctx, time.Hour, "nothing").Err()
	})
	assert.ErrorIs(t, err, redisx.ErrDown)
}

func TestRedisAbsentAtStartIsUsedOnceItAppears(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	server.Kill()
	client, logged := openLogged(t, server.URL())
	assert.False(t, client.Up())
	require.NoError(t, server.Restart())
	redistest.Await(t, client, true)
	assert.Equal(t, 1, logged("Redis is down"))
}

func TestOrdinaryErrorsLeaveTheBreakerClosed(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	client, logged := openLogged(t, server.URL())
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 20 {
		assert.Equal(t, redis.Nil, do(t.Context(), client, "GET", "nothing"))
		assert.True(t, redis.HasErrorPrefix(do(t.Context(), client, "XREADGROUP", "GROUP", "g", "c", "STREAMS", "s", ">"), "NOGROUP"))
		assert.Equal(t, context.Canceled, do(cancelled, client, "PING"))
		_, err := server.Do("CLIENT", "KILL", "TYPE", "normal")
		require.NoError(t, err)
	}
	// The wait is longer than the timeout of an ordinary call.
	err := client.DoBlocking(t.Context(), 3*time.Second, func(ctx context.Context, r redis.UniversalClient) error {
		return r.BLPop(ctx, 3*time.Second, "nothing").Err()
	})
	assert.Equal(t, redis.Nil, err)
	assert.Zero(t, logged("\n"))
}

func TestAClusterIsFoundFromOneMemberAndIsDownWithoutAnother(t *testing.T) {
	t.Parallel()
	cluster := servers.NewRedisCluster(t)
	client, err := redisx.Open(cluster.URL(), "shop{}", quiet)
	require.NoError(t, err)
	defer func() { _ = client.Close() }()
	assert.True(t, client.Clustered())
	for i := range 20 {
		tag := fmt.Sprintf("{%d}", i)
		require.NoError(t, do(t.Context(), client, "MSET", client.Key("a"+tag), 1, client.Key("b"+tag), 2))
	}

	require.NoError(t, cluster.Masters[2].Freeze())
	redistest.Await(t, client, false)
	require.NoError(t, cluster.Masters[2].Thaw())
	redistest.Await(t, client, true)
}

func TestAClusterIsUsedAfterTheMemberInTheURLIsReplaced(t *testing.T) {
	t.Parallel()
	cluster := servers.NewRedisCluster(t)
	client := redistest.Open(t, cluster.URL())
	lost, err := cluster.Masters[0].Do("CLUSTER", "MYID")
	require.NoError(t, err)
	cluster.Masters[0].Kill()
	redistest.Await(t, client, false)

	for _, survivor := range cluster.Masters[1:] {
		_, err = survivor.Do("CLUSTER", "FORGET", lost)
		require.NoError(t, err)
	}
	_, err = cluster.Masters[1].Do("CLUSTER", "ADDSLOTSRANGE", 0, 16384/3-1)
	require.NoError(t, err)
	redistest.Await(t, client, true)
	assert.True(t, client.Clustered())
}
