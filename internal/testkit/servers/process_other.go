//go:build !linux

package servers

import "syscall"

// dieWithParent has no equivalent outside Linux, where only Stop ends a server.
func dieWithParent() *syscall.SysProcAttr { return nil }
