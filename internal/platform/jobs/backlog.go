package jobs

import (
	"context"
	"time"

	"kaifan/internal/platform/clock"
)

// Backlog describes the unfinished jobs of one kind, on all nodes.
type Backlog struct {
	Kind  string `db:"kind"`
	Count int    `db:"unfinished"`
	// Failing counts those whose last attempt failed.
	Failing int `db:"failing"`
	// Failure is why one of them failed.
	Failure string        `db:"failure"`
	Next    clock.Instant `db:"next_run"`
	// Overdue is how long the next has been due.
	Overdue time.Duration
}

// Backlogs has an entry for each kind that has jobs or that this node handles.
func (q *Queue) Backlogs(ctx context.Context) (map[string]Backlog, error) {
	var stored []Backlog
	err := q.db.Select(ctx, &stored, `SELECT kind, COUNT(*) AS unfinished, SUM(failure <> '') AS failing, MAX(failure) AS failure, MIN(run_at) AS next_run
		FROM (SELECT kind, run_at, CASE WHEN last_error LIKE ? THEN '' ELSE last_error END AS failure FROM jobs) all_jobs GROUP BY kind`, laterText+"%")
	backlogs := map[string]Backlog{}
	for kind := range q.handlers {
		backlogs[kind] = Backlog{Kind: kind}
	}
	for _, backlog := range stored {
		backlog.Overdue = max(0, q.db.Now().Sub(backlog.Next))
		backlogs[backlog.Kind] = backlog
	}
	return backlogs, err
}
