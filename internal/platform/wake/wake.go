// Package wake tells a worker that there is something to do.
package wake

// Call is received by a worker that is resting, or when it next rests. Calls made meanwhile count as one.
type Call chan struct{}

// New returns a call that has not been made.
func New() Call { return make(Call, 1) }

// Send never waits.
func (c Call) Send() {
	select {
	case c <- struct{}{}:
	default:
	}
}
