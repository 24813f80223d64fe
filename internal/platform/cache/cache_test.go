package cache

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
	"kaifan/internal/testkit/redistest"
	"kaifan/internal/testkit/servers"
)

var menuTTL = TTL{Base: 30 * time.Minute, Jitter: 5 * time.Minute}

func answer(body string) Loader {
	return func(context.Context) ([]byte, bool, error) { return []byte(body), body == "[]", nil }
}

// read returns what the cache has for key, which is fresh if it has to load.
func read(t *testing.T, c Cache, key, fresh string) string {
	t.Helper()
	entry, err := c.Get(t.Context(), key, menuTTL, answer(fresh))
	require.NoError(t, err)
	return string(entry.Body)
}

var suite = map[string]func(t *testing.T, backend redistest.Backend, c Cache){
	"a thousand misses load once, though the first caller leaves": func(t *testing.T, _ redistest.Backend, c Cache) {
		var loads atomic.Int64
		first, leave := context.WithCancel(t.Context())
		finish := make(chan struct{})
		load := func(ctx context.Context) ([]byte, bool, error) {
			loads.Add(1)
			leave()
			<-finish
			return []byte("menu"), false, ctx.Err()
		}
		_, err := c.Get(first, "k", menuTTL, load)
		require.ErrorIs(t, err, context.Canceled)

		var started, callers sync.WaitGroup
		started.Add(1000)
		for range 1000 {
			callers.Go(func() {
				started.Done()
				if entry, err := c.Get(t.Context(), "k", menuTTL, load); assert.NoError(t, err) {
					assert.Equal(t, "menu", string(entry.Body))
				}
			})
		}
		started.Wait()
		close(finish)
		callers.Wait()
		assert.EqualValues(t, 1, loads.Load())
	},
	"errors and panics are reported and not kept": func(t *testing.T, _ redistest.Backend, c Cache) {
		_, err := c.Get(t.Context(), "k", menuTTL, func(context.Context) ([]byte, bool, error) { return nil, false, assert.AnError })
		require.ErrorIs(t, err, assert.AnError)
		_, err = c.Get(t.Context(), "k", menuTTL, func(context.Context) ([]byte, bool, error) { panic("broken loader") })
		require.ErrorContains(t, err, "broken loader")
		assert.Equal(t, "menu", read(t, c, "k", "menu"))
	},
	"another node finds the entry in Redis": func(t *testing.T, backend redistest.Backend, c Cache) {
		read(t, c, "k", "first")
		other := New(backend.Connect(t), clock.System{})
		assert.Equal(t, backend.Shared, read(t, other, "k", "second") == "first")
		assert.Equal(t, "third", read(t, other, "other key", "third"))
	},
}

func TestCache(t *testing.T) {
	t.Parallel()
	redistest.Each(t, func(t *testing.T, backend redistest.Backend) {
		for name, test := range suite {
			t.Run(name, func(t *testing.T) { test(t, backend, New(backend.Connect(t), clock.System{})) })
		}
	})
}

func TestEntriesLapseInMemory(t *testing.T) {
	now := &clock.Shifted{}
	c := New(nil, now)
	read(t, c, "full", "old")
	read(t, c, "empty", "[]")
	now.Advance(4 * time.Minute)
	assert.Equal(t, "[]", read(t, c, "empty", "new"))
	now.Advance(time.Minute)
	assert.Equal(t, "new", read(t, c, "empty", "new"))
	now.Advance(24 * time.Minute)
	assert.Equal(t, "old", read(t, c, "full", "new"))
	now.Advance(6 * time.Minute)
	assert.Equal(t, "new", read(t, c, "full", "new"))
}

func TestRedisHoldsJitteredLivesThatMemoryInherits(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	client := redistest.Open(t, server.URL())
	c := New(client, clock.System{})
	minutesLeft := func(key, body string) float64 {
		read(t, c, key, body)
		seconds, err := server.Do("TTL", c.(*layered).redisKey(key))
		require.NoError(t, err)
		return float64(seconds.(int64)) / 60
	}
	var lives []float64
	for i := range 50 {
		lives = append(lives, minutesLeft(fmt.Sprint(i), "menu"))
	}
	assert.InDelta(t, 31, slices.Min(lives), 1.2)
	assert.InDelta(t, 34, slices.Max(lives), 1)
	assert.InDelta(t, 5, minutesLeft("empty", "[]"), 0.5)

	now := &clock.Shifted{}
	other := New(client, now)
	assert.Equal(t, "[]", read(t, other, "empty", "new"))
	server.Kill()
	assert.Equal(t, "[]", read(t, other, "empty", "new"))
	now.Advance(EmptyTTL)
	assert.Equal(t, "new", read(t, other, "empty", "new"))
}

func TestMemoryIsBoundedByBytes(t *testing.T) {
	c := New(nil, clock.System{})
	megabyte := func(context.Context) ([]byte, bool, error) { return make([]byte, 1, 1<<20), false, nil }
	for i := range 200 {
		_, err := c.Get(t.Context(), fmt.Sprint(i), menuTTL, megabyte)
		require.NoError(t, err)
	}
	c.(*layered).memory.CleanUp()
	assert.InDelta(t, 62, c.(*layered).memory.EstimatedSize(), 2)
}

func TestAnEntryIsCompressedWhenThatHelpsAndTaggedByContent(t *testing.T) {
	body := bytes.Repeat([]byte(`{"name":"宫保鸡丁"},`), 100)
	entry := NewEntry(body)
	reader, err := gzip.NewReader(bytes.NewReader(entry.Gzipped))
	require.NoError(t, err)
	unpacked, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, body, unpacked)

	assert.Regexp(t, `^"[\w-]+"$`, entry.ETag)
	assert.Equal(t, entry.ETag, NewEntry(bytes.Clone(body)).ETag)
	assert.NotEqual(t, entry.ETag, NewEntry(body[1:]).ETag)

	noise := make([]byte, 4096)
	_, _ = rand.Read(noise)
	assert.Nil(t, NewEntry(noise).Gzipped)
	assert.Nil(t, NewEntry([]byte("[]")).Gzipped)
}
