package redisx

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"kaifan/internal/platform/breaker"
)

// errBadURL quotes no part of the URL: in a malformed one, any part may be the password.
var errBadURL = errors.New("the Redis URL must look like redis://[user:password@]host[:port][/database], or rediss:// for TLS, " +
	"with special characters in the password percent-encoded")

// link holds the connections of one period in which Redis is up. None outlives an outage.
type link struct {
	calls     redis.UniversalClient
	pulse     redis.UniversalClient // the breaker's own, so that its checks never queue behind calls
	clustered bool
}

// check proves that every master answers and that writes are taken, which a full, read-only or
// still loading server refuses.
func (l *link) check(ctx context.Context, key string) error {
	if cluster, ok := l.pulse.(*redis.ClusterClient); ok {
		err := cluster.ForEachMaster(ctx, func(ctx context.Context, master *redis.Client) error {
			return master.Ping(ctx).Err()
		})
		if err != nil {
			return err
		}
	}
	return l.pulse.Set(ctx, key, 1, time.Minute).Err()
}

func (l *link) close() error { return errors.Join(l.calls.Close(), l.pulse.Close()) }

// dialer makes links. One goroutine uses it at a time.
type dialer struct {
	options redis.UniversalOptions
	// seeds are the URL's address and the Cluster members last seen, so that the first may be lost for good.
	seeds []string
	turn  int
}

func newDialer(url string) (*dialer, error) {
	parsed, err := redis.ParseURL(strings.TrimSpace(url))
	if err != nil || parsed.Network != "tcp" {
		return nil, errBadURL
	}
	return &dialer{seeds: []string{parsed.Addr}, options: redis.UniversalOptions{
		Username: parsed.Username, Password: parsed.Password, DB: parsed.DB, TLSConfig: parsed.TLSConfig,
		Protocol:              2,
		DisableIdentity:       true,
		ContextTimeoutEnabled: true,
		MaxRetries:            -1,
		DialerRetries:         1,
		PoolSize:              32,
	}}, nil
}

// dial asks the next seed what it is part of, and returns a link to that.
func (d *dialer) dial(ctx context.Context) (*link, error) {
	options := d.options
	options.Addrs = []string{d.seeds[d.turn%len(d.seeds)]}
	d.turn++

	scout := redis.NewClient(options.Simple())
	defer func() { _ = scout.Close() }()
	var slots []redis.ClusterSlot
	err := breaker.Patiently(ctx, connectPatience, func(ctx context.Context) (err error) {
		if err = scout.Ping(ctx).Err(); err != nil {
			return err
		}
		// Servers and proxies word their refusal of this command in many ways.
		var refusal redis.Error
		//nolint:staticcheck // Unlike CLUSTER SHARDS, this gives the very address to dial, with or without TLS.
		if slots, err = scout.ClusterSlots(ctx).Result(); errors.As(err, &refusal) {
			return nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(slots) == 0 {
		return &link{calls: redis.NewClient(options.Simple()), pulse: redis.NewClient(options.Simple())}, nil
	}
	d.seeds = d.seeds[:1]
	for _, slot := range slots {
		for _, member := range slot.Nodes {
			if !slices.Contains(d.seeds, member.Addr) {
				d.seeds = append(d.seeds, member.Addr)
			}
		}
	}
	return &link{calls: redis.NewClusterClient(options.Cluster()), pulse: redis.NewClusterClient(options.Cluster()), clustered: true}, nil
}
