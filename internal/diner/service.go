package diner

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/password"
	"kaifan/internal/platform/session"
	"kaifan/internal/platform/trail"
)

// Service manages diners' accounts.
type Service struct {
	db         *db.DB
	sessions   *session.Issuer
	identifier Identifier
	calendar   func() clock.Calendar
	newcomers  *db.Batcher[Diner, Diner]
	// blocks rises whenever blocked would change.
	blocks  *db.Counter
	blocked *db.Memo[map[int64]bool]
}

// New returns the service. Without an identifier, diners log in by phone number only.
func New(d *db.DB, sessions *session.Issuer, identifier Identifier, calendar func() clock.Calendar) *Service {
	s := &Service{db: d, sessions: sessions, identifier: identifier, calendar: calendar, blocks: d.Counter("diner.blocks")}
	s.newcomers, s.blocked = db.NewBatcher(d, s.admit), db.NewMemo(s.blocks, readBlocked)
	return s
}

// TakesCodes reports whether diners can log in by code.
func (s *Service) TakesCodes() bool { return s.identifier != nil }

// Login starts a session. A code that is new to the shop opens an account.
func (s *Service) Login(ctx context.Context, in Credentials) (Login, error) {
	if in.Phone == "" {
		if err := check.Present(in, "code"); err != nil {
			return Login{}, err
		}
		return s.start(s.byCode(ctx, in.Code))
	}
	d, err := diners.One(ctx, s.db, "phone = ?", in.Phone)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return Login{}, err
	}
	return s.start(d, password.Verify(ctx, d.PasswordHash, in.Password, password.ErrBadLogin))
}

func (s *Service) byCode(ctx context.Context, code string) (Diner, error) {
	if !s.TakesCodes() {
		return Diner{}, ErrNoCodeLogin
	}
	openID, err := s.identifier.OpenID(ctx, code)
	if err != nil {
		return Diner{}, err
	}
	d, err := diners.One(ctx, s.db, "openid = ?", openID)
	if errors.Is(err, ErrNotFound) {
		d, err = s.newcomers.Do(ctx, Diner{OpenID: &openID})
	}
	if errors.Is(err, db.ErrDuplicate) { // Two first logins raced.
		return diners.One(ctx, s.db, "openid = ?", openID)
	}
	return d, err
}

// Register opens an account by phone number and starts a session.
func (s *Service) Register(ctx context.Context, in Registration) (Login, error) {
	hash, err := password.Hash(ctx, in.Password)
	if err != nil {
		return Login{}, err
	}
	d, err := s.newcomers.Do(ctx, Diner{Phone: &in.Phone, Name: in.Name, PasswordHash: hash})
	if errors.Is(err, db.ErrDuplicate) {
		err = ErrPhoneTaken
	}
	return s.start(d, err)
}

// AdmitGuest starts a session for someone at a table, who has no way to log in again.
func (s *Service) AdmitGuest(ctx context.Context) (Login, error) {
	return s.start(s.newcomers.Do(ctx, Diner{Guest: true}))
}

func (s *Service) start(d Diner, err error) (Login, error) {
	if err != nil {
		return Login{}, err
	}
	token, err := s.sessions.Start(actor.Actor{ID: d.ID, Guest: d.Guest}, d.Generation)
	return Login{d, token}, err
}

func (s *Service) admit(ctx context.Context, tx *db.Tx, newcomers []Diner) ([]db.Result[Diner], error) {
	results := make([]db.Result[Diner], len(newcomers))
	stored := slices.Clone(newcomers)
	for i := range stored {
		stored[i].CreateTime = tx.Now()
	}
	err := s.Insert(ctx, tx, stored)
	for i := range stored {
		results[i].Value = stored[i]
	}
	return results, err
}

// Insert stores new diners, sets their ids, and counts them on the days they joined.
func (s *Service) Insert(ctx context.Context, tx *db.Tx, newcomers []Diner) error {
	first, err := tx.Reserve(ctx, "diner.id", len(newcomers))
	if err != nil {
		return err
	}
	joined := map[clock.Day]int{}
	for i, d := range newcomers {
		newcomers[i].ID = first + int64(i)
		if !d.Guest {
			joined[s.calendar().Day(d.CreateTime)]++
		}
	}
	if err := diners.InsertAll(ctx, tx, newcomers); err != nil {
		return err
	}
	var days []joinedDay
	for _, day := range slices.Sorted(maps.Keys(joined)) {
		days = append(days, joinedDay{day, joined[day]})
	}
	return joinedDays.Add(ctx, tx, days, "business_day")
}

// Get returns one diner.
func (s *Service) Get(ctx context.Context, id int64) (Diner, error) { return diners.Get(ctx, s.db, id) }

// Blocked returns the diners who may not order. After db.Sync in the same transaction, it is what SQL holds.
func (s *Service) Blocked(ctx context.Context, q db.Querier) (map[int64]bool, error) {
	return s.blocked.Get(ctx, q)
}

func readBlocked(ctx context.Context, q db.Querier) (map[int64]bool, error) {
	ids, err := blockedIDs(ctx, q)
	blocked := make(map[int64]bool, len(ids))
	for _, id := range ids {
		blocked[id] = true
	}
	return blocked, err
}

func blockedIDs(ctx context.Context, q db.Querier) (newestFirst []int64, err error) {
	err = q.Select(ctx, &newestFirst, "SELECT id FROM diners WHERE blocked = TRUE ORDER BY id DESC")
	return newestFirst, err
}

// SetBlocked stops a diner from ordering, or lets them again. They can still see their orders.
func (s *Service) SetBlocked(ctx context.Context, id int64, blocked bool) error {
	return s.db.InVersion(ctx, s.blocks, func(ctx context.Context, tx *db.Tx) error {
		return diners.Change(ctx, tx, id, func(d *Diner) error {
			before := d.Blocked
			d.Blocked = blocked
			return trail.RecordChange(ctx, tx, "diner.block", strconv.FormatInt(id, 10), before, blocked)
		})
	})
}

// ChangePassword replaces the caller's own password and ends all their sessions.
func (s *Service) ChangePassword(ctx context.Context, in password.Change) error {
	d, err := s.Get(ctx, actor.From(ctx).ID)
	if err != nil {
		return err
	}
	hash, err := in.Rehash(ctx, d.PasswordHash)
	if err != nil {
		return err
	}
	return s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error { return s.setPassword(ctx, tx, d.ID, hash) })
}

// ResetPassword gives a diner a random password and ends all their sessions.
func (s *Service) ResetPassword(ctx context.Context, id int64) (password.Issued, error) {
	issued, hash, err := password.Issue(ctx)
	if err != nil {
		return issued, err
	}
	return issued, s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := s.setPassword(ctx, tx, id, hash); err != nil {
			return err
		}
		return trail.Record(ctx, tx, "diner.password", strconv.FormatInt(id, 10), "")
	})
}

func (s *Service) setPassword(ctx context.Context, tx *db.Tx, id int64, hash string) error {
	return diners.Change(ctx, tx, id, func(d *Diner) error {
		if d.Phone == nil {
			return ErrNoPassword
		}
		d.PasswordHash = hash
		return s.sessions.EndAll(ctx, tx, d.ID, &d.Generation)
	})
}
