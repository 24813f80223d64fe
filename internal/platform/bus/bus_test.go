package bus_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/bus"
	"kaifan/internal/platform/redisx"
	"kaifan/internal/testkit/redistest"
	"kaifan/internal/testkit/servers"
)

// node records what it hears on the topic "orders".
type node struct {
	bus.Bus
	mu       sync.Mutex
	payloads []string
}

func newNode(t *testing.T, client *redisx.Client) *node {
	t.Helper()
	n := &node{Bus: bus.New(client)}
	t.Cleanup(n.Close)
	n.Subscribe("orders", func(payload []byte) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.payloads = append(n.payloads, string(payload))
	})
	return n
}

func (n *node) heard() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.payloads)
}

// reaches publishes payload until other hears it.
func (n *node) reaches(t *testing.T, other *node, payload string) {
	t.Helper()
	require.Eventually(t, func() bool {
		n.Publish("orders", []byte(payload))
		return slices.Contains(other.heard(), payload)
	}, 30*time.Second, 20*time.Millisecond)
}

func TestEveryNodeHearsItsTopicOnceAndInOrder(t *testing.T) {
	t.Parallel()
	redistest.Each(t, func(t *testing.T, backend redistest.Backend) {
		here, there := newNode(t, backend.Connect(t)), newNode(t, backend.Connect(t))
		var sent []string
		for i := range 500 {
			sent = append(sent, fmt.Sprint("单\x00", i))
			here.Publish("menu", []byte("another topic"))
			here.Publish("orders", []byte(sent[i]))
		}
		assert.Equal(t, sent, here.heard())
		if !backend.Shared {
			assert.Empty(t, there.heard())
			return
		}
		// An echo of its own messages would reach a node before the answer to them.
		here.reaches(t, there, "done")
		there.reaches(t, here, "answer")
		for _, n := range []*node{here, there} {
			assert.Equal(t, sent, slices.DeleteFunc(n.heard(), func(p string) bool { return p == "done" || p == "answer" }))
		}
	})
}

func TestNodesHearEachOtherAgainAfterAnOutage(t *testing.T) {
	t.Parallel()
	server := servers.NewRedis(t)
	server.Kill()
	client := redistest.Open(t, server.URL())
	here, there := newNode(t, redistest.Open(t, server.URL())), newNode(t, client)

	require.NoError(t, server.Restart())
	here.reaches(t, there, "after a late start")

	require.NoError(t, server.Restart())
	here.reaches(t, there, "after a kill")

	_, err := server.Do("CLIENT", "KILL", "TYPE", "pubsub")
	require.NoError(t, err)
	here.reaches(t, there, "after a dropped subscription")

	require.NoError(t, server.Freeze())
	before := len(here.heard())
	for range 50_000 {
		here.Publish("orders", nil)
	}
	assert.Len(t, here.heard(), before+50_000)
	redistest.Await(t, client, false)
	require.NoError(t, server.Thaw())
	here.reaches(t, there, "after a freeze")
}

func TestShopsInDifferentDatabasesDoNotHearEachOther(t *testing.T) {
	t.Parallel()
	url := servers.NewRedis(t).URL()
	shop, sameShop, otherShop := newNode(t, redistest.Open(t, url+"/1")), newNode(t, redistest.Open(t, url+"/1")), newNode(t, redistest.Open(t, url+"/2"))
	otherShop.reaches(t, newNode(t, redistest.Open(t, url+"/2")), "theirs")
	sameShop.reaches(t, shop, "ours")
	assert.NotContains(t, shop.heard(), "theirs")
}
