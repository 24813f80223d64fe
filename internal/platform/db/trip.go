package db

import (
	"context"
	"database/sql"
	"strings"
)

// separator joins statements that are sent as one text. MySQL runs them in order, up to the first that fails.
const separator = "; "

// trip is the statements of a transaction that wait to share a round trip to MySQL.
type trip struct {
	statements []string
	args       []any
	// targets take the rows of those that are queries.
	targets []rowScanner
}

func (t *trip) add(statement string, args []any) {
	t.statements, t.args = append(t.statements, statement), append(t.args, args...)
}

// Together runs steps that do not need each other's results. In a batch on MySQL, the Table.All or
// Keyed with which each begins shares one round trip, in the order given. What they do next has no order.
func (t *Tx) Together(steps ...func() error) (err error) {
	defer func(outer func()) { t.startOthers = outer }(t.startOthers)
	t.startOthers = func() {
		for len(steps) > 0 && err == nil {
			step := steps[0]
			steps = steps[1:]
			if failure := step(); err == nil {
				err = failure
			}
		}
	}
	t.startOthers()
	return err
}

// readInTrip lets the other steps add their reads to its own. The last of them sends the trip.
func (t *Tx) readInTrip(ctx context.Context, target rowScanner, query string, args []any) error {
	t.next.add(query, args)
	t.next.targets = append(t.next.targets, target)
	if t.startOthers != nil {
		t.startOthers()
	}
	return t.flush(ctx)
}

// execInTrip ends a trip with a statement whose result is wanted. A trip gives rows or a result, not both.
func (t *Tx) execInTrip(ctx context.Context, statement string, args []any) (sql.Result, error) {
	if len(t.next.targets) > 0 {
		if err := t.flush(ctx); err != nil {
			return nil, err
		}
	}
	t.next.add(statement, args)
	return t.send(ctx)
}

// post runs a write whose result nobody wants. In a batch on MySQL it waits for the next trip.
func (t *Tx) post(ctx context.Context, statement string, args []any) error {
	if !t.sharesTrips {
		_, err := t.exec(ctx, statement, args)
		return err
	}
	if len(t.next.args)+len(args) > maxArguments {
		if err := t.flush(ctx); err != nil {
			return err
		}
	}
	t.next.add(statement, args)
	return t.lost
}

// flush sends whatever waits.
func (t *Tx) flush(ctx context.Context) error {
	if len(t.next.statements) == 0 {
		return t.lost
	}
	_, err := t.send(ctx)
	return err
}

// send loses the transaction on any failure, as statements that their callers count on may not have run.
func (t *Tx) send(ctx context.Context) (result sql.Result, _ error) {
	sent := t.next
	if t.next = (trip{}); t.lost != nil {
		return nil, t.lost
	}
	t.lost = t.run(ctx, strings.Join(sent.statements, separator), sent.args, func(ctx context.Context, text string, args []any) (err error) {
		if len(sent.targets) > 0 {
			return t.scan(ctx, text, args, sent.targets...)
		}
		result, err = t.tx.ExecContext(ctx, text, args...)
		return err
	})
	return result, t.lost
}
