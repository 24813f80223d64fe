package money_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
)

func TestParseReadsYuanAsPeopleAndBrowsersWriteIt(t *testing.T) {
	for typed, want := range map[string]money.Fen{
		"19.9": 1990, "0.07": 7, "1.15": 115, ".5": 50, "18.": 1800, " ￥１９．９０ ": 1990, "1,200元": 120000, "-3": -300,
		"68.69999999999999": 6870, "0.30000000000000004": 30, "9999999999.99": 999999999999,
	} {
		got, err := money.Parse(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, got, typed)
	}
	for _, typed := range []string{"", "元", "1.005", "0.001", "1,5", "12,34", "1e3", "NaN", "0x10", "1 2", "99999999999"} {
		_, err := money.Parse(typed)
		assert.Error(t, err, typed)
	}
}

func TestPerRoundsHalfUp(t *testing.T) {
	assert.Equal(t, []money.Fen{33, 67, 3, 0}, []money.Fen{money.Yuan.Per(3), money.Fen(200).Per(3), money.Fen(5).Per(2), money.Yuan.Per(0)})
}

func FuzzAnAmountSurvivesBeingWritten(f *testing.F) {
	for _, fen := range []int64{0, 1, -29, 57, 1990, 99999999, 999999999999} {
		f.Add(fen)
	}
	f.Fuzz(func(t *testing.T, fen int64) {
		amount := money.Fen(fen % 1e12)
		number, err := amount.MarshalJSON()
		require.NoError(t, err)
		for _, written := range []string{string(number), amount.String()} {
			read, err := money.Parse(written)
			require.NoError(t, err)
			assert.Equal(t, amount, read)
		}
	})
}

// Exact arithmetic is the judge, as Parse goes by way of a float.
func FuzzWhatIsReadIsTheAmountThatWasTyped(f *testing.F) {
	for _, typed := range []string{"19.9", " ￥１９．９０ ", "1,200元", "-.5", "18.", "68.69999999999999", "9999999999.99", "1.005", "1e3", "1,5"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		read, err := money.Parse(typed)
		if err != nil {
			require.ErrorIs(t, err, money.ErrBadAmount)
			return
		}
		yuan, isNumber := new(big.Rat).SetString(strings.NewReplacer("¥", "", "元", "", ",", "", " ", "").Replace(text.Narrow(typed)))
		require.True(t, isNumber)
		missed, _ := yuan.Sub(yuan, big.NewRat(int64(read), 100)).Float64()
		assert.InDelta(t, 0, missed, 0.00002)
	})
}
