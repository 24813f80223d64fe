package servers

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func dieWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

// awaitStop is needed as the other threads work on until the one that was signalled gets a core.
func (p *Process) awaitStop() error {
	return unix.Waitid(unix.P_PID, p.PID(), new(unix.Siginfo), unix.WSTOPPED|unix.WEXITED|unix.WNOWAIT, nil)
}

// LimitFiles makes the running server's writes fail beyond this offset in any file, until lift is called.
func (p *Process) LimitFiles(bytes int64) (lift func() error, err error) {
	return p.limit(unix.RLIMIT_FSIZE, bytes)
}

// LimitMemory caps the writable memory of the running server. A Go program that needs more dies.
func (p *Process) LimitMemory(bytes int64) error {
	_, err := p.limit(unix.RLIMIT_DATA, bytes)
	return err
}

// limit lowers only the soft limit, which needs no privilege to raise again.
func (p *Process) limit(resource int, bytes int64) (lift func() error, err error) {
	var before unix.Rlimit
	if err := unix.Prlimit(p.PID(), resource, nil, &before); err != nil {
		return nil, err
	}
	lift = func() error { return unix.Prlimit(p.PID(), resource, &before, nil) }
	return lift, unix.Prlimit(p.PID(), resource, &unix.Rlimit{Cur: uint64(bytes), Max: before.Max}, nil)
}

// PeakMemory returns the most bytes that the running server has had resident.
func (p *Process) PeakMemory() (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID()))
	if err != nil {
		return 0, err
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	_, err = fmt.Sscan(peak, &kilobytes)
	return kilobytes << 10, err
}
