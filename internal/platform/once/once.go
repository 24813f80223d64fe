// Package once makes signed tokens single-use across nodes by recording their use in SQL.
package once

import (
	"context"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

type use struct {
	Token   string        `db:"token"`
	Expires clock.Instant `db:"expires"`
}

var uses = db.NewTable[use]("used_tokens", nil)

// Register records used tokens.
type Register struct {
	db      *db.DB
	batcher *db.Batcher[use, bool]
}

// New returns the register.
func New(d *db.DB) *Register { return &Register{d, db.NewBatcher(d, record)} }

// Use reports whether this is the token's first use. The caller refuses tokens past expires.
func (r *Register) Use(ctx context.Context, token string, expires clock.Instant) (first bool, err error) {
	return r.batcher.Do(ctx, use{token, expires})
}

// record lets the primary key settle a race between nodes: the loser's batch runs again.
func record(ctx context.Context, tx *db.Tx, wanted []use) ([]db.Result[bool], error) {
	tokens := make([]string, len(wanted))
	for i, u := range wanted {
		tokens[i] = u.Token
	}
	stored, err := uses.All(ctx, tx, "token IN (?)", tokens)
	if err != nil {
		return nil, err
	}
	used := map[string]bool{}
	for _, u := range stored {
		used[u.Token] = true
	}
	var fresh []use
	results := make([]db.Result[bool], len(wanted))
	for i, u := range wanted {
		if !used[u.Token] {
			used[u.Token], results[i].Value = true, true
			fresh = append(fresh, u)
		}
	}
	return results, uses.InsertAll(ctx, tx, fresh)
}

// Prune forgets tokens that expired before the given time.
func (r *Register) Prune(ctx context.Context, before clock.Instant) error {
	return uses.Prune(ctx, r.db, "token", "expires < ?", before)
}
