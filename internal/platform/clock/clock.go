// Package clock holds the source of time, stored instants and business days.
package clock

import (
	"sync/atomic"
	"time"
)

// Clock tells the time. Business rules take one so that tests can move it.
type Clock interface {
	Now() time.Time
}

// System is the host's clock.
type System struct{}

// Now returns the host's time.
func (System) Now() time.Time { return time.Now() }

// Shifted runs at the host's pace from an offset that can be moved. Its zero value tells the host's time.
type Shifted struct {
	offset atomic.Int64
}

// Now returns the host's time plus the offset.
func (s *Shifted) Now() time.Time { return time.Now().Add(time.Duration(s.offset.Load())) }

// Advance moves the clock by d.
func (s *Shifted) Advance(d time.Duration) { s.offset.Add(int64(d)) }

// Set moves the clock to t.
func (s *Shifted) Set(t time.Time) { s.offset.Store(int64(time.Until(t))) }
