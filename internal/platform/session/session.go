// Package session issues and checks the JWTs of one side, staff or diners, and their socket tickets.
package session

import (
	"context"
	"crypto/rand"
	"strconv"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/once"
)

const (
	ticketLife       = time.Minute
	rememberedTokens = 65_536
	forRequests      = "api"
	forSockets       = "socket"
)

// ErrLoginNeeded refuses a missing, forged, expired or revoked token.
var ErrLoginNeeded = errs.New(errs.Unauthenticated, "auth.login_needed", "请先登录", "Please log in.")

// Session is what a token says. Its ID stays the same when the token is renewed.
type Session struct {
	jwt.RegisteredClaims
	Actor actor.Actor `json:"actor"`
	// Generation is the account's count of revocations at login.
	Generation int64 `json:"gen"`
	// Ticket tells one socket ticket from another.
	Ticket string `json:"ticket,omitempty"`
}

// Issuer serves one side with a key of its own.
type Issuer struct {
	kind    actor.Kind
	life    time.Duration
	key     []byte
	db      *db.DB
	revoked *revocations
	tickets *once.Register

	mu sync.RWMutex
	// verified holds sessions by token. It starts afresh when it has remembered too many.
	verified map[string]*Session
}

// NewIssuer returns the issuer for a side whose tokens last for life.
func NewIssuer(ctx context.Context, d *db.DB, tickets *once.Register, kind actor.Kind, life time.Duration) (*Issuer, error) {
	key, err := d.Secret(ctx, "session."+string(kind))
	return &Issuer{
		kind: kind, life: life, key: key, db: d, tickets: tickets, revoked: newRevocations(d, kind), verified: map[string]*Session{},
	}, err
}

func (i *Issuer) subject(accountID int64) string {
	return string(i.kind) + ":" + strconv.FormatInt(accountID, 10)
}

// Start returns the token of a new session.
func (i *Issuer) Start(who actor.Actor, generation int64) (string, error) {
	who.Kind = i.kind
	return i.Renew(&Session{
		RegisteredClaims: jwt.RegisteredClaims{ID: rand.Text(), Subject: i.subject(who.ID)},
		Actor:            who, Generation: generation,
	})
}

// Renew returns a token for the same session with a full life ahead of it.
func (i *Issuer) Renew(s *Session) (string, error) { return i.sign(*s, forRequests, i.life) }

// Ticket returns a short-lived pass that opens one socket for the session.
func (i *Issuer) Ticket(s *Session) (string, error) {
	ticket := *s
	ticket.Ticket = rand.Text()
	return i.sign(ticket, forSockets, ticketLife)
}

func (i *Issuer) sign(s Session, audience string, life time.Duration) (string, error) {
	s.Audience = jwt.ClaimStrings{audience}
	s.ExpiresAt = jwt.NewNumericDate(i.now().Add(life))
	return jwt.NewWithClaims(jwt.SigningMethodHS256, s).SignedString(i.key)
}

func (i *Issuer) now() time.Time { return i.db.Now().In(time.UTC) }

func (i *Issuer) parse(token, audience string) (*Session, error) {
	var s Session
	_, err := jwt.ParseWithClaims(token, &s, func(*jwt.Token) (any, error) { return i.key, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithAudience(audience),
		jwt.WithExpirationRequired(), jwt.WithStrictDecoding(), jwt.WithTimeFunc(i.now))
	if err != nil {
		return nil, ErrLoginNeeded
	}
	return &s, nil
}

// Verify returns a token's session. The signature is checked once and remembered; expiry and
// revocation are checked every time.
func (i *Issuer) Verify(ctx context.Context, token string) (*Session, error) {
	i.mu.RLock()
	s := i.verified[token]
	i.mu.RUnlock()
	if s == nil {
		var err error
		if s, err = i.parse(token, forRequests); err != nil {
			return nil, err
		}
		i.remember(token, s)
	}
	if !i.now().Before(s.ExpiresAt.Time) {
		return nil, ErrLoginNeeded
	}
	return s, i.Check(ctx, s)
}

func (i *Issuer) remember(token string, s *Session) {
	s.Audience = nil // It has been checked, and the collector would trace it for every diner.
	i.mu.Lock()
	defer i.mu.Unlock()
	if len(i.verified) == rememberedTokens {
		clear(i.verified)
	}
	i.verified[token] = s
}

// Redeem uses up a ticket and returns its session.
func (i *Issuer) Redeem(ctx context.Context, ticket string) (*Session, error) {
	s, err := i.parse(ticket, forSockets)
	if err != nil {
		return nil, err
	}
	first, err := i.tickets.Use(ctx, s.Ticket, clock.At(s.ExpiresAt.Time))
	if err != nil {
		return nil, err
	}
	if !first {
		return nil, ErrLoginNeeded
	}
	return s, i.Check(ctx, s)
}

// Check returns ErrLoginNeeded if the session has been ended.
func (i *Issuer) Check(ctx context.Context, s *Session) error { return i.revoked.check(ctx, s) }

// End logs one session out.
func (i *Issuer) End(ctx context.Context, s *Session) error {
	return i.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return i.revoked.add(ctx, tx, s.ID, s.Generation+1, i.life)
	})
}

// EndAll ends every session of an account by raising its generation, which the caller then saves.
func (i *Issuer) EndAll(ctx context.Context, tx *db.Tx, accountID int64, generation *int64) error {
	*generation++
	return i.revoked.add(ctx, tx, i.subject(accountID), *generation, i.life)
}

// Prune forgets revocations whose tokens all expired before the given time.
func (i *Issuer) Prune(ctx context.Context, before clock.Instant) error {
	return i.revoked.prune(ctx, before)
}
