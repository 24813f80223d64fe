package employee

import (
	"context"
	"errors"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/password"
	"kaifan/internal/platform/session"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/trail"
)

// Login starts a session. It tells a disabled account so only once the password is right.
func (s *Service) Login(ctx context.Context, in Credentials) (Login, error) {
	e, err := employees.One(ctx, s.db, "username = ?", in.Username)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return Login{}, err
	}
	if err := password.Verify(ctx, e.PasswordHash, in.Password, password.ErrBadLogin); err != nil {
		return Login{}, err
	}
	switch {
	case e.Status == toggle.Off:
		return Login{}, ErrLocked
	case e.passwordLapsed(s.db.Now()):
		return Login{}, ErrPasswordExpired
	}
	token, err := s.sessions.Start(actor.Actor{ID: e.ID, Name: e.Name, Role: e.Role}, e.Generation)
	return e.login(token), err
}

func (e *Employee) passwordLapsed(now clock.Instant) bool {
	return e.PasswordExpires != 0 && e.PasswordExpires <= now
}

// Renew extends a session, under the name that the employee now has.
func (s *Service) Renew(ctx context.Context, current *session.Session) (Login, error) {
	e, err := s.Get(ctx, current.Actor.ID)
	if err != nil {
		return Login{}, err
	}
	if e.passwordLapsed(s.db.Now()) {
		return Login{}, session.ErrLoginNeeded
	}
	renewed := *current
	renewed.Actor.Name = e.Name
	token, err := s.sessions.Renew(&renewed)
	return e.login(token), err
}

// ChangePassword replaces the caller's own password and ends all their sessions.
func (s *Service) ChangePassword(ctx context.Context, in password.Change) error {
	e, err := s.Get(ctx, actor.From(ctx).ID)
	if err != nil {
		return err
	}
	hash, err := in.Rehash(ctx, e.PasswordHash)
	if err != nil {
		return err
	}
	return s.setCredential(ctx, e.ID, credential{hash: hash})
}

// SetPassword is the operator's way in. Without a chosen password it issues one, and returns it.
func (s *Service) SetPassword(ctx context.Context, username text.Code, chosen text.Secret) (issued text.Secret, err error) {
	e, err := employees.One(ctx, s.db, "username = ?", username)
	if err != nil {
		return "", err
	}
	credential, err := s.newCredential(ctx, chosen)
	if err != nil {
		return "", err
	}
	return credential.issued, s.setCredential(ctx, e.ID, credential)
}

// credential is a password about to be stored. Hashing is slow, so it is made before any transaction.
type credential struct {
	hash    string
	issued  text.Secret
	expires clock.Instant
}

func (c credential) giveTo(e *Employee) { e.PasswordHash, e.PasswordExpires = c.hash, c.expires }

func (s *Service) newCredential(ctx context.Context, chosen text.Secret) (credential, error) {
	if chosen == "" {
		issued, hash, err := password.Issue(ctx)
		return credential{hash: hash, issued: issued.Password, expires: s.db.Now().Add(oneTimeLife)}, err
	}
	rule := struct {
		Password text.Secret `json:"password" validate:"password"`
	}{chosen}
	if err := check.Struct(&rule); err != nil {
		return credential{}, err
	}
	hash, err := password.Hash(ctx, chosen)
	return credential{hash: hash}, err
}

func (s *Service) setCredential(ctx context.Context, id int64, c credential) error {
	return s.change(ctx, id, func(ctx context.Context, tx *db.Tx, e *Employee) error {
		c.giveTo(e)
		return trail.Record(ctx, tx, "employee.password", string(e.Username), "")
	})
}
