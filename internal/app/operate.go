package app

import (
	"context"

	"kaifan/internal/employee"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/once"
	"kaifan/internal/platform/session"
	"kaifan/internal/platform/text"
)

// SetPassword changes an employee's password without a node. Running nodes end that employee's
// sessions within a second. Without a chosen password it issues one, and returns it.
func SetPassword(ctx context.Context, d *db.DB, username text.Code, chosen text.Secret) (text.Secret, error) {
	sessions, err := session.NewIssuer(ctx, d, once.New(d), actor.Staff, staffSessionLife)
	if err != nil {
		return "", err
	}
	return employee.New(d, sessions).SetPassword(ctx, username, chosen)
}
