package apitest

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/audit"
	"kaifan/internal/demo"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/platform/clock"
	"kaifan/internal/testkit/servers"
	"kaifan/internal/ticket"
)

// Option changes how a shop is set up.
type Option func(*app.Config)

// Real makes it a real shop, with no pretend login or payment.
func Real(config *app.Config) { config.Demo = false }

// Shop is an open shop with an empty menu, served on loopback by a node inside the test's process.
// When the test ends, its books must pass the audit.
type Shop struct {
	*Client
	App    *app.App
	Config app.Config
	Clock  *clock.Shifted
	Owner  *Client
	// Stop drains and closes the node. The end of the test does it too.
	Stop func()
}

// Storages makes an empty database of each kind.
var Storages = map[string]func(*testing.T) app.Storage{
	"sqlite": func(t *testing.T) app.Storage { return app.Storage{DataDir: t.TempDir()} },
	"mysql":  func(t *testing.T) app.Storage { return app.Storage{MySQL: servers.MySQLDSN(t)} },
}

// Each runs a test in parallel on SQLite and on MySQL. The package's TestMain calls servers.Main.
func Each(t *testing.T, test func(t *testing.T, shop *Shop), options ...Option) {
	t.Parallel()
	for name, storage := range Storages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, New(t, storage(t), options...))
		})
	}
}

// New starts a shop on some storage, by default with the demo's login and payment. Its clock
// starts at noon in Beijing, so that no test meets midnight by chance.
func New(t testing.TB, storage app.Storage, options ...Option) *Shop {
	t.Helper()
	shifted := &clock.Shifted{}
	shifted.Set(time.Now().UTC().Truncate(24 * time.Hour).Add(4 * time.Hour))
	config := app.Config{
		Storage: storage, Demo: true, OwnerPassword: demo.OwnerPassword, PayWithin: 15 * time.Minute, Limits: middleware.DefaultLimits(),
		Printing: ticket.Reach{Pretend: true}, Clock: shifted, Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	for _, option := range options {
		option(&config)
	}
	s := start(t, config, shifted)
	s.Owner = s.Staff("admin", demo.OwnerPassword)
	s.Owner.OK("PUT /admin/shop/1")
	return s
}

// AnotherNode starts one more node of the same shop on the same clock, beside or after this one.
func (s *Shop) AnotherNode() *Shop {
	s.T.Helper()
	other := start(s.T, s.Config, s.Clock)
	other.Owner = s.Owner.At(other.URL)
	return other
}

func start(t testing.TB, config app.Config, shifted *clock.Shifted) *Shop {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	node, err := app.New(ctx, config)
	require.NoError(t, err)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	served := make(chan error, 1)
	go func() { served <- node.Serve(ctx, listener) }()
	s := &Shop{Client: NewClient(t, "http://"+listener.Addr().String()), App: node, Config: config, Clock: shifted}
	s.Stop = sync.OnceFunc(func() {
		transport.CloseIdleConnections() // One that was dialled and never used would hold up the drain.
		cancel()
		assert.NoError(t, <-served)
		s.Audit()
		assert.NoError(t, node.Close())
	})
	t.Cleanup(s.Stop)
	return s
}

// Audit fails the test if money or stock does not add up.
func (s *Shop) Audit() {
	s.T.Helper()
	findings, err := audit.Run(context.Background(), s.App.DB)
	assert.NoError(s.T, err)
	for _, finding := range findings {
		assert.Empty(s.T, finding.Breaches, finding.Rule)
	}
}

// Time writes the shop's time, some while from now, as the API takes it.
func (s *Shop) Time(fromNow time.Duration) string {
	return s.Clock.Now().Add(fromNow).In(s.App.Shop.Calendar().Zone).Format(time.DateTime)
}
