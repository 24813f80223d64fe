// Package turns bounds how much costly work runs at once.
package turns

import (
	"context"
	"time"

	"kaifan/internal/platform/errs"
)

// Limit admits a few callers at a time, and turns away one who has waited too long.
type Limit struct {
	taken    chan struct{}
	patience time.Duration
}

// New returns a limit of atOnce callers.
func New(atOnce int, patience time.Duration) Limit {
	return Limit{make(chan struct{}, atOnce), patience}
}

// Take waits for a turn, or returns errs.ErrBusy. Whoever gets one calls Release.
func (l Limit) Take(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, l.patience)
	defer cancel()
	select {
	case l.taken <- struct{}{}:
		return nil
	case <-ctx.Done():
		return errs.ErrBusy
	}
}

// Release ends a turn.
func (l Limit) Release() { <-l.taken }
