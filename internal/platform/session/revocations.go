package session

import (
	"context"
	"maps"
	"sync"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
)

// revocation ends the sessions of a subject, an account or one session, below a generation.
type revocation struct {
	Kind actor.Kind `db:"kind"`
	// Sequence comes from a counter, whose lock makes revocations commit in order.
	Sequence   int64         `db:"sequence"`
	Subject    string        `db:"subject"`
	Generation int64         `db:"generation"`
	Expires    clock.Instant `db:"expires"`
}

var revocationRows = db.NewTable[revocation]("revocations", nil)

// revocations mirrors one side's rows in memory, so that checking a token costs no query.
type revocations struct {
	db      *db.DB
	kind    actor.Kind
	version *db.Counter

	mu        sync.RWMutex
	loaded    int64
	bySubject map[string]revocation
}

func newRevocations(d *db.DB, kind actor.Kind) *revocations {
	return &revocations{db: d, kind: kind, version: d.Counter("revocations." + string(kind)), bySubject: map[string]revocation{}}
}

func (r *revocations) add(ctx context.Context, tx *db.Tx, subject string, generation int64, life time.Duration) error {
	sequence, err := r.version.Raise(ctx, tx)
	if err != nil {
		return err
	}
	return revocationRows.Insert(ctx, tx, &revocation{r.kind, sequence, subject, generation, tx.Now().Add(life)})
}

func (r *revocations) check(ctx context.Context, s *Session) error {
	for {
		r.mu.RLock()
		loaded := r.loaded
		ended := s.Generation < max(r.bySubject[s.Subject].Generation, r.bySubject[s.ID].Generation)
		r.mu.RUnlock()
		if ended {
			return ErrLoginNeeded
		}
		if loaded >= r.version.Seen() {
			return nil
		}
		if err := r.catchUp(ctx, loaded); err != nil {
			return err
		}
	}
}

func (r *revocations) catchUp(ctx context.Context, loaded int64) error {
	version := r.version.Seen()
	rows, err := revocationRows.All(ctx, r.db, "kind = ? AND sequence > ?", r.kind, loaded)
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, row := range rows {
		if row.Sequence > r.bySubject[row.Subject].Sequence {
			r.bySubject[row.Subject] = row
		}
	}
	r.loaded = max(r.loaded, version)
	return nil
}

func (r *revocations) prune(ctx context.Context, before clock.Instant) error {
	r.mu.Lock()
	maps.DeleteFunc(r.bySubject, func(_ string, row revocation) bool { return row.Expires < before })
	r.mu.Unlock()
	return revocationRows.Prune(ctx, r.db, "sequence", "kind = ? AND expires < ?", r.kind, before)
}
