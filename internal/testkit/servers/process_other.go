//go:build !linux

package servers

import (
	"errors"
	"fmt"
	"syscall"
)

var errNeedsLinux = fmt.Errorf("limiting and measuring another process needs Linux: %w", errors.ErrUnsupported)

// dieWithParent has no equivalent outside Linux, where only Stop ends a server.
func dieWithParent() *syscall.SysProcAttr { return nil }

// awaitStop trusts the signal, outside Linux.
func (*Process) awaitStop() error { return nil }

// LimitFiles needs Linux.
func (*Process) LimitFiles(int64) (lift func() error, err error) { return nil, errNeedsLinux }

// LimitMemory needs Linux.
func (*Process) LimitMemory(int64) error { return errNeedsLinux }

// PeakMemory needs Linux.
func (*Process) PeakMemory() (int64, error) { return 0, errNeedsLinux }
