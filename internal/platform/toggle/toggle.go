// Package toggle holds the API's two-valued status.
package toggle

// Status is 1 for enabled, on sale or open, and 0 for the opposite.
type Status int

// The two statuses.
const (
	Off Status = 0
	On  Status = 1
)

// Enum lists the statuses.
func (Status) Enum() []any { return []any{Off, On} }

// Of converts a truth value.
func Of(on bool) Status {
	if on {
		return On
	}
	return Off
}
