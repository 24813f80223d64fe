package servers

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Redis is a private Redis server. It saves nothing, so it is empty after Restart.
type Redis struct {
	*Process
	Addr string
}

// StartRedis starts one Redis server. The arguments are added to its command line.
func StartRedis(args ...string) (*Redis, error) {
	program, err := findRedis()
	if err != nil {
		return nil, err
	}
	addr, dir, err := Reserve("redis")
	if err != nil {
		return nil, err
	}
	r := &Redis{Addr: addr}
	args = append([]string{"--bind", "127.0.0.1", "--port", portOf(addr), "--dir", dir, "--save", ""}, args...)
	r.Process, err = Launch(Command{Path: program, Args: args, Dir: dir, Ready: func(ctx context.Context) error {
		if err := Listening(addr)(ctx); err != nil {
			return err
		}
		if _, err := r.Do("PING"); !redis.IsAuthError(err) {
			return err
		}
		return nil
	}})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// URL returns the value for --redis.
func (r *Redis) URL() string { return "redis://" + r.Addr }

// Do runs one command on a connection of its own.
func (r *Redis) Do(args ...any) (any, error) {
	client := redis.NewClient(&redis.Options{Addr: r.Addr, Protocol: 2, MaxRetries: -1, DisableIdentity: true})
	defer func() { _ = client.Close() }()
	return client.Do(context.Background(), args...).Result()
}

// Flush drops every key and every loaded script.
func (r *Redis) Flush() error {
	_, keysErr := r.Do("FLUSHALL")
	_, scriptsErr := r.Do("SCRIPT", "FLUSH")
	return errors.Join(keysErr, scriptsErr)
}

// Snapshot returns the present state, for Restore.
func (r *Redis) Snapshot() ([]byte, error) {
	if _, err := r.Do("SAVE"); err != nil {
		return nil, err
	}
	snapshot, err := os.ReadFile(r.dumpPath())
	if err != nil {
		return nil, err
	}
	return snapshot, os.Remove(r.dumpPath())
}

// Restore kills the server and starts it again from an earlier Snapshot.
func (r *Redis) Restore(snapshot []byte) error {
	r.Kill()
	if err := os.WriteFile(r.dumpPath(), snapshot, 0o600); err != nil {
		return err
	}
	if err := r.Restart(); err != nil {
		return err
	}
	return os.Remove(r.dumpPath())
}

func (r *Redis) dumpPath() string { return filepath.Join(r.command.Dir, "dump.rdb") }

// RedisCluster is a private Cluster of three masters without replicas.
type RedisCluster struct {
	Masters []*Redis
}

// StartRedisCluster starts a Cluster and waits until every master serves.
func StartRedisCluster() (*RedisCluster, error) {
	c := &RedisCluster{}
	if err := c.form(); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

func (c *RedisCluster) form() error {
	const masters, slots = 3, 16384
	for i := range masters {
		bus, err := FreeAddr()
		if err != nil {
			return err
		}
		master, err := StartRedis("--cluster-enabled", "yes", "--cluster-port", portOf(bus))
		if err != nil {
			return err
		}
		earlier := c.Masters
		c.Masters = append(c.Masters, master)
		_, epochErr := master.Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
		_, slotsErr := master.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/masters, (i+1)*slots/masters-1)
		if err := errors.Join(epochErr, slotsErr); err != nil {
			return err
		}
		for _, peer := range earlier {
			if _, err := peer.Do("CLUSTER", "MEET", "127.0.0.1", portOf(master.Addr), portOf(bus)); err != nil {
				return err
			}
		}
	}
	return poll(nil, startTimeout, func(context.Context) error {
		for _, master := range c.Masters {
			reply, err := master.Do("CLUSTER", "INFO")
			if info, _ := reply.(string); !strings.Contains(info, "cluster_state:ok") {
				return errors.Join(errors.New("the cluster has not formed"), err)
			}
		}
		return nil
	})
}

// URL returns the value for --redis: the plain URL of one master.
func (c *RedisCluster) URL() string { return c.Masters[0].URL() }

// Stop kills every master and removes its data.
func (c *RedisCluster) Stop() {
	for _, master := range c.Masters {
		master.Stop()
	}
}
