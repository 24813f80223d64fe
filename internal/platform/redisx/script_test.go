package redisx_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/redisx"
	"kaifan/internal/testkit/redistest"
	"kaifan/internal/testkit/servers"
)

var echo = redis.NewScript(`
if ARGV[1] == 'fail' then return redis.error_reply('REFUSED on request') end
if ARGV[1] == 'nothing' then return nil end
return ARGV[1] .. ':' .. redis.call('INCR', KEYS[1])`)

func TestEachConcurrentCallRunsOnceAndGetsItsOwnOutcome(t *testing.T) {
	t.Parallel()
	redistest.Each(t, func(t *testing.T, backend redistest.Backend) {
		client := backend.Connect(t)
		var callers sync.WaitGroup
		for i := range 1000 {
			callers.Go(func() {
				word := []string{"fail", "nothing", fmt.Sprint(i)}[i%3]
				reply, err := client.Run(t.Context(), echo, []string{client.Key(fmt.Sprint(i))}, word)
				switch {
				case !backend.Shared:
					assert.ErrorIs(t, err, redisx.ErrDown)
				case word == "fail":
					assert.EqualError(t, err, "REFUSED on request")
				case word == "nothing":
					assert.Equal(t, redis.Nil, err)
				default:
					assert.Equal(t, word+":1", reply, err)
				}
			})
		}
		callers.Wait()
	})
}

func TestRunSurvivesAFlushAndReportsAKill(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	client := redistest.Open(t, server.URL())
	for range 2 {
		reply, err := client.Run(t.Context(), echo, []string{"key"}, "run")
		require.NoError(t, err)
		assert.Equal(t, "run:1", reply)
		require.NoError(t, server.Flush())
	}
	server.Kill()
	_, err := client.Run(t.Context(), echo, []string{"key"}, "run")
	assert.ErrorIs(t, err, redisx.ErrDown)
}
