package lock_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/lock"
	"kaifan/internal/testkit/redistest"
	"kaifan/internal/testkit/servers"
)

func free(t *testing.T, locker lock.Locker, name string) bool {
	t.Helper()
	release, ok := locker.TryLock(t.Context(), name, time.Hour)
	release()
	return ok
}

// take waits for a lock.
func take(t *testing.T, locker lock.Locker, name string, ttl time.Duration) (release func()) {
	t.Helper()
	require.Eventually(t, func() (ok bool) {
		release, ok = locker.TryLock(t.Context(), name, ttl)
		return ok
	}, 30*time.Second, 10*time.Millisecond)
	return release
}

func TestLocker(t *testing.T) {
	t.Parallel()
	redistest.Each(t, func(t *testing.T, backend redistest.Backend) {
		// The rivals are separate nodes wherever nodes can see each other.
		var rivals [3]lock.Locker
		for i := range rivals {
			if rivals[i] = rivals[0]; i == 0 || backend.Shared {
				rivals[i] = lock.New(backend.Connect(t), clock.System{})
			}
		}
		t.Run("one of many gets it", func(t *testing.T) {
			var holders atomic.Int64
			var callers sync.WaitGroup
			for i := range 60 {
				callers.Go(func() {
					if _, ok := rivals[i%len(rivals)].TryLock(t.Context(), "rush", time.Hour); ok {
						holders.Add(1)
					}
				})
			}
			callers.Wait()
			assert.EqualValues(t, 1, holders.Load())
		})
		t.Run("release frees it", func(t *testing.T) {
			release := take(t, rivals[0], "sweep", time.Hour)
			assert.False(t, free(t, rivals[1], "sweep"))
			assert.True(t, free(t, rivals[1], "another name"))
			release()
			assert.True(t, free(t, rivals[1], "sweep"))
		})
		t.Run("an expired holder cannot release its successor's", func(t *testing.T) {
			releaseLate := take(t, rivals[0], "slow", 200*time.Millisecond)
			release := take(t, rivals[1], "slow", time.Hour)
			releaseLate()
			assert.False(t, free(t, rivals[2], "slow"))
			release()
			assert.True(t, free(t, rivals[2], "slow"))
		})
	})
}

func TestANodeKeepsItsHoldThroughAnOutage(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	locker := lock.New(redistest.Open(t, server.URL()), clock.System{})
	release := take(t, locker, "sweep", time.Hour)
	server.Kill()
	assert.False(t, free(t, locker, "sweep"))
	release()
	assert.True(t, free(t, locker, "sweep"))
}
