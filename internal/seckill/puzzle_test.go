package seckill

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoGuessIsRightOnceInAHundredTimes(t *testing.T) {
	const puzzles = 100_000
	secrets, counts := rand.NewChaCha8([32]byte{}), map[int]int{}
	for range puzzles {
		var p pass
		_, err := secrets.Read(p.secret[:])
		require.NoError(t, err)
		sum := puzzleOf(p)
		require.True(t, min(sum.a, sum.b) >= 10 && max(sum.a, sum.b) <= 99, "%v does not fit the picture", sum)
		counts[sum.answer()]++
	}
	for answer, count := range counts {
		assert.Less(t, count, puzzles/100, answer)
	}
}
