// Package nodes runs Kaifan as real processes on free loopback ports, for tests and for the benchmark.
package nodes

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"kaifan/internal/testkit/servers"
)

// Options says how to run a node. Nodes with the same MySQL and Redis are one shop.
type Options struct {
	// Command is the subcommand. Empty means a demo without order history.
	Command string
	// MySQL and Redis are the values of those flags; empty leaves a flag out.
	MySQL, Redis string
	Args         []string
	// Env holds NAME=value pairs. No other KAIFAN_ variable reaches the node.
	Env []string
	// StartWithin is servers.Command's.
	StartWithin time.Duration
}

// Node is a running Kaifan, which can be killed, frozen and restarted.
type Node struct {
	*servers.Process
	Addr string
	URL  string
	// DataDir holds the embedded database, if the node has one.
	DataDir string

	// storage holds the flags that name the node's database.
	storage []string
}

// Start runs a node and waits until it is ready. The first call builds cmd/kaifan; see RemoveBinary.
func Start(options Options) (*Node, error) {
	program, err := binary()
	if err != nil {
		return nil, err
	}
	addr, dir, err := servers.Reserve("node")
	if err != nil {
		return nil, err
	}
	n := &Node{Addr: addr, URL: "http://" + addr, DataDir: dataDir(dir), storage: options.storage(dir)}
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "KAIFAN_") })
	n.Process, err = servers.Launch(servers.Command{
		Path: program, Args: options.commandLine(addr, dir), Env: append(env, options.Env...), Dir: dir, Ready: n.ready, StartWithin: options.StartWithin,
	})
	if err != nil {
		return nil, err
	}
	return n, nil
}

func (o Options) commandLine(addr, dir string) []string {
	args := []string{o.Command}
	if o.Command == "" {
		args = []string{"demo", "--history", "0"}
	}
	args = append(append(args, "--listen", addr), o.storage(dir)...)
	if o.Redis != "" {
		args = append(args, "--redis", o.Redis)
	}
	return append(args, o.Args...)
}

func (o Options) storage(dir string) []string {
	if o.MySQL != "" {
		return []string{"--mysql", o.MySQL}
	}
	return []string{"--data", dataDir(dir)}
}

func dataDir(dir string) string { return filepath.Join(dir, "data") }

// Run runs another subcommand, such as audit, on the node's database and returns what it printed.
func (n *Node) Run(args ...string) ([]byte, error) { return Run(append(args, n.storage...)...) }

// Run runs the program to its end and returns what it printed.
func Run(args ...string) ([]byte, error) {
	program, err := binary()
	if err != nil {
		return nil, err
	}
	return exec.CommandContext(context.Background(), program, args...).CombinedOutput()
}

func (n *Node) ready(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, n.URL+"/readyz", nil)
	if err != nil {
		return err
	}
	request.Close = true
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = reply.Body.Close() }()
	if reply.StatusCode != http.StatusOK {
		return fmt.Errorf("/readyz answers %s", reply.Status)
	}
	return nil
}

var buildDir string

var binary = sync.OnceValues(func() (program string, err error) {
	if buildDir, err = os.MkdirTemp("", "kaifan-build-"); err != nil {
		return "", err
	}
	program = filepath.Join(buildDir, "kaifan")
	build := exec.CommandContext(context.Background(), "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", program, "kaifan/cmd/kaifan")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build kaifan: %w\n%s", err, output)
	}
	return program, nil
})

// RemoveBinary deletes what Start built. Call it when the program ends.
func RemoveBinary() {
	if buildDir != "" {
		_ = os.RemoveAll(buildDir)
	}
}
