package servers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/servers"
)

func TestEveryThreadHasStoppedWhenFreezeReturns(t *testing.T) {
	redis := servers.NewRedis(t)
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", redis.PID()))
	require.NoError(t, err)
	require.Greater(t, len(threads), 1)
	for range 200 {
		require.NoError(t, redis.Freeze())
		for _, thread := range threads {
			status, err := os.ReadFile(thread)
			require.NoError(t, err)
			require.Contains(t, string(status), "T (stopped)")
		}
		require.NoError(t, redis.Thaw())
	}
}
