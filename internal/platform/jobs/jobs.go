// Package jobs runs what must happen. A job is a row written in the transaction that causes it,
// and runs at least once, with backoff, on any node.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/wake"
)

const (
	// A claimed job is left to its node for lease, which outlasts the runTime it is given.
	lease      = time.Minute
	runTime    = 40 * time.Second
	maxBackoff = 10 * time.Minute
	perRound   = 64
	atOnce     = 4
)

// Handler does one job for the row that subject names. It may run twice, so it checks first.
// An error runs it again later.
type Handler func(ctx context.Context, subject int64) error

// Later is the error of a handler that has not failed but wants to run again after a wait.
type Later time.Duration

const laterText = "run again in "

func (l Later) Error() string { return laterText + time.Duration(l).String() }

type job struct {
	ID        int64         `db:"id"`
	Kind      string        `db:"kind"`
	Subject   int64         `db:"subject"`
	RunAt     clock.Instant `db:"run_at"`
	Attempts  int           `db:"attempts"`
	LastError string        `db:"last_error"`
}

var rows = db.NewTable[job]("jobs", nil)

// Queue stores and runs jobs.
type Queue struct {
	db       *db.DB
	log      *slog.Logger
	handlers map[string]Handler
	wake     wake.Call
	// started holds the running jobs of an unbounded queue, and is nil in any other.
	started *sync.WaitGroup
}

// New returns an empty queue.
func New(d *db.DB, log *slog.Logger) *Queue {
	return &Queue{db: d, log: log, handlers: map[string]Handler{}, wake: wake.New()}
}

// NewUnbounded returns a queue that starts each job as it falls due, so that none waits for
// another. It is for kinds of which only a few are ever due, and each may be slow.
func NewUnbounded(d *db.DB, log *slog.Logger) *Queue {
	q := New(d, log)
	q.started = &sync.WaitGroup{}
	return q
}

// Handle names the handler of a kind. Call it before Run. A node leaves other kinds alone.
func (q *Queue) Handle(kind string, handler Handler) { q.handlers[kind] = handler }

// Add queues a job to run after delay, if tx commits.
func (q *Queue) Add(ctx context.Context, tx *db.Tx, kind string, subject int64, delay time.Duration) error {
	tx.AfterCommit(q.wake.Send)
	return rows.Insert(ctx, tx, &job{Kind: kind, Subject: subject, RunAt: tx.Now().Add(delay)})
}

// Run works until ctx ends.
func (q *Queue) Run(ctx context.Context) {
	if q.started != nil {
		defer q.started.Wait()
	}
	for ctx.Err() == nil {
		ran, err := q.RunDue(ctx)
		if err != nil && ctx.Err() == nil {
			q.log.Warn("jobs are delayed", "error", err)
		}
		if ran == perRound && err == nil {
			continue
		}
		select {
		case <-ctx.Done():
		case <-q.wake:
		case <-time.After(time.Second):
		}
	}
}

// RunDue runs one bounded round of the jobs that are due, and returns how many it found.
func (q *Queue) RunDue(ctx context.Context) (int, error) {
	var kinds []string
	for kind := range q.handlers {
		kinds = append(kinds, kind)
	}
	if kinds == nil {
		return 0, nil
	}
	due, err := rows.All(ctx, q.db, "run_at <= ? AND kind IN (?) ORDER BY run_at, id LIMIT ?", q.db.Now(), kinds, perRound)
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, j := range due {
		group.Go(func() error { return q.run(ctx, j) })
	}
	return len(due), errors.Join(err, group.Wait())
}

// run claims a job by raising its attempt number. Only that attempt may finish it.
func (q *Queue) run(ctx context.Context, j job) error {
	claimed, err := q.db.Exec(ctx, "UPDATE jobs SET attempts = attempts + 1, run_at = ? WHERE id = ? AND attempts = ?",
		q.db.Now().Add(lease), j.ID, j.Attempts)
	if claimed == 0 || err != nil {
		return err
	}
	j.Attempts++
	if q.started == nil {
		return q.work(ctx, j)
	}
	q.started.Go(func() {
		if err := q.work(ctx, j); err != nil {
			q.log.Warn("a job's outcome was not saved", "kind", j.Kind, "subject", j.Subject, "error", err)
		}
	})
	return nil
}

// work does a claimed job, and deletes it or sets when it is next due.
func (q *Queue) work(ctx context.Context, j job) (err error) {
	failure := q.call(ctx, j)
	if failure != nil && ctx.Err() != nil {
		failure = Later(0) // The node is stopping, which is no fault of the job.
	}
	ctx = context.WithoutCancel(ctx) // Shutting down must not leave the job waiting out its lease.
	if failure == nil {
		_, err = q.db.Exec(ctx, "DELETE FROM jobs WHERE id = ? AND attempts = ?", j.ID, j.Attempts)
		return err
	}
	wait, planned := errors.AsType[Later](failure)
	if !planned {
		wait = Later(min(time.Second<<min(j.Attempts, 10), maxBackoff))
		q.log.Warn("job failed", "kind", j.Kind, "subject", j.Subject, "attempt", j.Attempts, "error", failure)
	}
	_, err = q.db.Exec(ctx, "UPDATE jobs SET run_at = ?, last_error = ? WHERE id = ? AND attempts = ?",
		q.db.Now().Add(time.Duration(wait)), fmt.Sprintf("%.250v", failure), j.ID, j.Attempts)
	return err
}

func (q *Queue) call(ctx context.Context, j job) (err error) {
	ctx, cancel := context.WithTimeout(ctx, runTime)
	defer cancel()
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v", fault)
		}
	}()
	return q.handlers[j.Kind](ctx, j.Subject)
}
