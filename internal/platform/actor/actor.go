// Package actor carries who is acting through a request's context.
package actor

import (
	"context"
	"slices"
)

// Kind is the side that an actor is on.
type Kind string

// The kinds of actor. The zero Actor, found in any context without one, is the System.
const (
	System Kind = ""
	Staff  Kind = "staff"
	Diner  Kind = "diner"
)

// Role says what an employee may do.
type Role string

// The roles, each allowed all that the one before it is.
const (
	Clerk   Role = "clerk"
	Manager Role = "manager"
	Owner   Role = "owner"
)

var ranks = []Role{Clerk, Manager, Owner}

// Enum lists the roles.
func (Role) Enum() []any { return []any{Clerk, Manager, Owner} }

// AtLeast reports whether r may do what needed may.
func (r Role) AtLeast(needed Role) bool {
	return slices.Index(ranks, r) >= slices.Index(ranks, needed)
}

// Actor is an employee, a diner or the system.
type Actor struct {
	Kind Kind   `json:"kind"`
	ID   int64  `json:"id"`
	Name string `json:"name,omitempty"`
	Role Role   `json:"role,omitempty"`
	// Guest marks a diner who scanned a table's code and has no account.
	Guest bool `json:"guest,omitzero"`
}

type contextKey struct{}

// With returns a context in which a acts.
func With(ctx context.Context, a *Actor) context.Context {
	return context.WithValue(ctx, contextKey{}, a)
}

// From returns who acts in ctx.
func From(ctx context.Context) Actor {
	if a, ok := ctx.Value(contextKey{}).(*Actor); ok {
		return *a
	}
	return Actor{}
}
