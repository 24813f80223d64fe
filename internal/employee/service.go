package employee

import (
	"context"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/password"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/session"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/trail"
)

// Service manages staff.
type Service struct {
	db       *db.DB
	sessions *session.Issuer
	// version lines up changes to staff, so that two owners cannot remove each other at once.
	version *db.Counter
}

// New returns the service.
func New(d *db.DB, sessions *session.Issuer) *Service {
	return &Service{db: d, sessions: sessions, version: d.Counter("staff")}
}

// Get returns one employee.
func (s *Service) Get(ctx context.Context, id int64) (Employee, error) {
	return employees.Get(ctx, s.db, id)
}

// Page lists staff, newest first.
func (s *Service) Page(ctx context.Context, q Query) (page.Of[Employee], error) {
	var filter db.Filter
	filter.Contains("name", q.Name)
	return employees.Page(ctx, s.db, filter, "id DESC", q.Request)
}

// EnsureOwner gives a shop without staff its first owner. Without a chosen password it issues
// one, and returns it.
func (s *Service) EnsureOwner(ctx context.Context, chosen text.Secret) (issued text.Secret, err error) {
	if count, err := employees.Count(ctx, s.db, db.Filter{}); count > 0 || err != nil {
		return "", err
	}
	credential, err := s.newCredential(ctx, chosen)
	if err != nil {
		return "", err
	}
	err = s.db.InVersion(ctx, s.version, func(ctx context.Context, tx *db.Tx) error {
		issued = ""
		if count, err := employees.Count(ctx, tx, db.Filter{}); count > 0 || err != nil {
			return err // Another node was first.
		}
		owner := Employee{Username: FirstOwner, Name: "店主", Sex: "1", Role: actor.Owner, Status: toggle.On}
		credential.giveTo(&owner)
		issued = credential.issued
		return employees.Insert(ctx, tx, &owner)
	})
	return issued, err
}

// Create adds an enabled employee with a one-time password.
func (s *Service) Create(ctx context.Context, in Input) (Created, error) {
	if err := check.Present(in, "username", "name"); err != nil {
		return Created{}, err
	}
	credential, err := s.newCredential(ctx, "")
	if err != nil {
		return Created{}, err
	}
	var e Employee
	err = s.db.InVersion(ctx, s.version, func(ctx context.Context, tx *db.Tx) error {
		e = Employee{Role: actor.Clerk, Status: toggle.On}
		patch.Apply(&e, in)
		credential.giveTo(&e)
		if err := employees.Insert(ctx, tx, &e); err != nil {
			return db.NameTaken(err, "username", string(e.Username))
		}
		return trail.Record(ctx, tx, "employee.create", string(e.Username), string(e.Role))
	})
	return Created{ID: e.ID, Password: credential.issued}, err
}

// Update changes an employee's details. A new role ends their sessions.
func (s *Service) Update(ctx context.Context, in Input) error {
	if err := check.Present(in, "id"); err != nil {
		return err
	}
	return s.change(ctx, in.ID, func(ctx context.Context, tx *db.Tx, e *Employee) error {
		before := e.Role
		patch.Apply(e, in)
		if e.Role == before {
			return trail.Record(ctx, tx, "employee.update", string(e.Username), "")
		}
		return trail.RecordChange(ctx, tx, "employee.role", string(e.Username), before, e.Role)
	})
}

// SetStatus enables or disables an account. Disabling ends its sessions.
func (s *Service) SetStatus(ctx context.Context, id int64, status toggle.Status) error {
	return s.change(ctx, id, func(ctx context.Context, tx *db.Tx, e *Employee) error {
		before := e.Status
		e.Status = status
		return trail.RecordChange(ctx, tx, "employee.status", string(e.Username), before, status)
	})
}

// ResetPassword gives an employee a new one-time password.
func (s *Service) ResetPassword(ctx context.Context, id int64) (password.Issued, error) {
	credential, err := s.newCredential(ctx, "")
	if err != nil {
		return password.Issued{}, err
	}
	return password.Issued{Password: credential.issued}, s.setCredential(ctx, id, credential)
}

// change is the one way to edit an account: it keeps an owner, and ends the sessions that the edit outdates.
func (s *Service) change(ctx context.Context, id int64, edit func(context.Context, *db.Tx, *Employee) error) error {
	return s.db.InVersion(ctx, s.version, func(ctx context.Context, tx *db.Tx) error {
		e, err := employees.Lock(ctx, tx, id)
		if err != nil {
			return err
		}
		before := e
		if err := edit(ctx, tx, &e); err != nil {
			return err
		}
		if e.Role != before.Role || e.Status != before.Status || e.PasswordHash != before.PasswordHash {
			if err := s.sessions.EndAll(ctx, tx, e.ID, &e.Generation); err != nil {
				return err
			}
		}
		if err := employees.Save(ctx, tx, &e); err != nil {
			return db.NameTaken(err, "username", string(e.Username))
		}
		owners, err := employees.All(ctx, tx, "role = ? AND status = ? LIMIT 1", actor.Owner, toggle.On)
		if err == nil && len(owners) == 0 {
			return ErrLastOwner
		}
		return err
	})
}
