package gather_test

import (
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/platform/gather"
)

func TestALoneItemLeavesAtOnceAndThoseBehindItShareABatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sizes []int
		inFlight := make(chan struct{})
		batcher := gather.New(func(items []int) {
			sizes = append(sizes, len(items))
			<-inFlight
			for i := range items {
				items[i] *= 2
			}
		})
		var callers sync.WaitGroup
		for i := range 301 {
			callers.Go(func() { assert.Equal(t, 2*i, batcher.Do(i)) })
			synctest.Wait()
		}
		close(inFlight)
		callers.Wait()
		assert.Equal(t, []int{1, 256, 44}, sizes)
	})
}
