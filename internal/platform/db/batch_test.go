package db_test

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
)

var errRefused = errors.New("refused")

// notebook stores each request as a row, and answers with the size of its batch.
type notebook struct {
	*db.DB
	*db.Batcher[string, int]
	// resume lets the batch that holds "slow" go on.
	resume chan struct{}
}

func newNotebook(t *testing.T) *notebook {
	t.Helper()
	d, err := db.OpenSQLite(t.Context(), t.TempDir(), clock.System{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, d.Close()) })
	_, err = d.Exec(t.Context(), "CREATE TABLE notes (note TEXT PRIMARY KEY)")
	require.NoError(t, err)
	n := &notebook{DB: d, resume: make(chan struct{})}
	n.Batcher = db.NewBatcher(d, n.write)
	return n
}

func (n *notebook) write(ctx context.Context, tx *db.Tx, notes []string) ([]db.Result[int], error) {
	results := make([]db.Result[int], len(notes))
	for i, note := range notes {
		switch results[i].Value = len(notes); note {
		case "refused":
			results[i].Err = errRefused
			continue
		case "panics":
			panic(note)
		case "slow":
			<-n.resume
		}
		if _, err := tx.Exec(ctx, "INSERT INTO notes VALUES (?)", note); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (n *notebook) stored(t *testing.T) (notes []string) {
	t.Helper()
	require.NoError(t, n.Select(t.Context(), &notes, "SELECT note FROM notes ORDER BY rowid"))
	return notes
}

func TestRequestsThatArriveDuringAWriteShareTheNextInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNotebook(t)
		impatient, giveUp := context.WithCancel(t.Context())
		var callers sync.WaitGroup
		call := func(ctx context.Context, note string, wantSize int, wantErr error) {
			callers.Go(func() {
				size, err := n.Do(ctx, note)
				assert.ErrorIs(t, err, wantErr, note)
				assert.Equal(t, wantSize, size, note)
			})
			synctest.Wait()
		}
		call(t.Context(), "slow", 1, nil)
		call(impatient, "abandoned", 0, db.ErrUnavailable)
		call(t.Context(), "refused", 3, errRefused)
		call(t.Context(), "last", 3, nil)
		giveUp()
		synctest.Wait()
		close(n.resume)
		callers.Wait()
		assert.Equal(t, []string{"slow", "abandoned", "last"}, n.stored(t))
	})
}

func TestAQueueThatIsFullOrStalledRefusesAtOnceAndThenRecovers(t *testing.T) {
	for name, jam := range map[string]struct {
		waiting int
		stalled time.Duration
	}{"full": {waiting: 4096}, "stalled": {waiting: 1, stalled: 6 * time.Second}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				n := newNotebook(t)
				var callers sync.WaitGroup
				write := func(note string) {
					_, err := n.Do(t.Context(), note)
					assert.NoError(t, err)
				}
				callers.Go(func() { write("slow") })
				synctest.Wait()
				for i := range jam.waiting {
					callers.Go(func() { write(strconv.Itoa(i)) })
				}
				synctest.Wait()
				time.Sleep(jam.stalled)
				_, err := n.Do(t.Context(), "shed")
				assert.ErrorIs(t, err, errs.ErrBusy)
				close(n.resume)
				callers.Wait()
				write("later")
				assert.Len(t, n.stored(t), jam.waiting+2)
			})
		})
	}
}

func TestARequestThatBreaksItsBatchFailsAlone(t *testing.T) {
	n := newNotebook(t)
	results := n.Write(t.Context(), []string{"a", "panics", "a", "b"})
	require.NoError(t, errors.Join(results[0].Err, results[3].Err))
	require.ErrorContains(t, results[1].Err, "panic")
	require.ErrorIs(t, results[2].Err, db.ErrDuplicate)
	assert.Equal(t, []string{"a", "b"}, n.stored(t))
}
