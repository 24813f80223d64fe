package db_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/platform/db"
)

func TestConcurrentReadersOfAMemoShareOneLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var loads atomic.Int64
		finish := make(chan struct{})
		memo := db.NewMemo(&db.Counter{}, func(context.Context, db.Querier) (string, error) {
			loads.Add(1)
			<-finish
			return "menu", nil
		})
		var readers sync.WaitGroup
		for range 1000 {
			readers.Go(func() {
				value, err := memo.Get(t.Context(), &db.DB{})
				assert.NoError(t, err)
				assert.Equal(t, "menu", value)
			})
		}
		synctest.Wait()
		close(finish)
		readers.Wait()
		assert.EqualValues(t, 1, loads.Load())
	})
}
