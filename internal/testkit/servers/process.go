// Package servers starts private MySQL, Redis and Nginx servers on free loopback ports.
//
// The Start functions return errors and suit any program. The New functions are for tests: they stop
// the server when the test ends, and skip the test when the program is not installed.
package servers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"
)

const (
	startTimeout = 90 * time.Second
	stopTimeout  = 30 * time.Second
)

// Command describes a server program.
type Command struct {
	Path string
	Args []string
	// Env is the whole environment; nil inherits it.
	Env []string
	// Dir is a private folder. It takes the log and is removed by Stop.
	Dir string
	// Ready reports whether the server answers.
	Ready func(ctx context.Context) error
	// StartWithin is how long it may take to be ready. Zero means 90 seconds.
	StartWithin time.Duration
}

// Process is a server that can be made to fail. On Linux it dies with the program that started it.
// Its methods are not meant to be called concurrently.
type Process struct {
	command Command
	process *os.Process
	exited  chan struct{}
	exitErr error
}

// Launch starts a server and waits until it is ready.
func Launch(command Command) (*Process, error) {
	p := &Process{command: command}
	if err := p.Restart(); err != nil {
		p.Stop()
		return nil, err
	}
	return p, nil
}

// Restart kills the server if it runs, and starts it again with the same port and data.
func (p *Process) Restart() error {
	p.Kill()
	if err := p.spawn(); err != nil {
		return fmt.Errorf("start %s: %w", p.command.Path, err)
	}
	if err := poll(p.exited, cmp.Or(p.command.StartWithin, startTimeout), p.command.Ready); err != nil {
		return fmt.Errorf("%s is not ready: %w\n%s", p.command.Path, err, p.Log())
	}
	return nil
}

func (p *Process) spawn() error {
	log, err := os.OpenFile(p.logPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	cmd := exec.CommandContext(context.Background(), p.command.Path, p.command.Args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.command.Dir, p.command.Env, log, log
	cmd.SysProcAttr = dieWithParent()

	started := make(chan error)
	go func() {
		// The kernel ties the child's life to the thread that forked it, so that thread is kept.
		runtime.LockOSThread()
		if err := cmd.Start(); err != nil {
			started <- err
			return
		}
		p.process, p.exited = cmd.Process, make(chan struct{})
		started <- nil
		p.exitErr = cmd.Wait()
		close(p.exited)
	}()
	return <-started
}

// Kill ends the server with SIGKILL and waits until it is gone. Its data stays.
func (p *Process) Kill() {
	if p.process != nil {
		_ = p.process.Kill() // fails only when it has already exited
		<-p.exited
	}
}

// Terminate sends SIGTERM, waits for the server to exit, and reports an unclean exit.
func (p *Process) Terminate() error {
	if err := p.process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	select {
	case <-p.exited:
		return p.exitErr
	case <-time.After(stopTimeout):
		return fmt.Errorf("%s still runs %s after SIGTERM", p.command.Path, stopTimeout)
	}
}

// Freeze suspends the server: connections stay open and nothing is answered.
func (p *Process) Freeze() error {
	if err := p.process.Signal(syscall.SIGSTOP); err != nil {
		return err
	}
	return p.awaitStop()
}

// Thaw resumes a frozen server.
func (p *Process) Thaw() error { return p.process.Signal(syscall.SIGCONT) }

// Slow lets the server run for only a moment after each pause, until mend is called.
func (p *Process) Slow(pause time.Duration) (mend func() error) {
	stop, stopped := make(chan struct{}), make(chan error)
	go func() {
		var err error
		for {
			select {
			case <-stop:
				stopped <- err
				return
			case <-time.After(pause / 20):
			}
			err = errors.Join(err, p.Freeze())
			time.Sleep(pause)
			err = errors.Join(err, p.Thaw())
		}
	}()
	return func() error {
		close(stop)
		return <-stopped
	}
}

// Stop kills the server and removes its data.
func (p *Process) Stop() {
	p.Kill()
	_ = os.RemoveAll(p.command.Dir)
}

// PID returns the id of the running process.
func (p *Process) PID() int { return p.process.Pid }

// Log returns everything the server has printed, across restarts.
func (p *Process) Log() string {
	text, err := os.ReadFile(p.logPath())
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func (p *Process) logPath() string { return filepath.Join(p.command.Dir, "output.log") }

// poll retries check until it passes, time runs out or exited is closed.
func poll(exited <-chan struct{}, patience time.Duration, check func(context.Context) error) error {
	deadline := time.After(patience)
	for {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		err := check(ctx)
		cancel()
		if err == nil {
			return nil
		}
		select {
		case <-exited:
			return errors.New("it exited")
		case <-deadline:
			return err
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// Listening returns a readiness check that passes once addr accepts connections.
func Listening(addr string) func(context.Context) error {
	return func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
		if err != nil {
			return err
		}
		return conn.Close()
	}
}

var portsGiven sync.Map

// FreeAddr returns an unused loopback address. The port lies below the range that the kernel hands to
// outgoing connections, so none of them takes it while its server is down.
func FreeAddr() (string, error) {
	err := errors.New("all were taken")
	for range 200 {
		addr := "127.0.0.1:" + strconv.Itoa(12000+rand.IntN(20000))
		if _, given := portsGiven.LoadOrStore(addr, true); given {
			continue
		}
		var listener net.Listener
		if listener, err = new(net.ListenConfig).Listen(context.Background(), "tcp", addr); err == nil {
			return addr, listener.Close()
		}
	}
	return "", fmt.Errorf("find a free port: %w", err)
}

// Reserve returns a free loopback address and a new private folder for a server.
func Reserve(name string) (addr, dir string, err error) {
	if addr, err = FreeAddr(); err != nil {
		return "", "", err
	}
	dir, err = os.MkdirTemp("", "kaifan-"+name+"-")
	return addr, dir, err
}

func portOf(addr string) string {
	_, port, _ := net.SplitHostPort(addr)
	return port
}
