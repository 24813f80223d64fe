package wire_test

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/wire"
)

var codec = wire.New(func() *time.Location { return time.FixedZone("Beijing", 8*60*60) }, "https://shop.example.com")

// everything has a field of each kind that inputs use.
type everything struct {
	Text    string          `json:"text"`
	Count   *int64          `json:"count"`
	Degrees float64         `json:"degrees"`
	Truth   bool            `json:"truth"`
	Price   money.Fen       `json:"price"`
	Time    clock.Instant   `json:"time"`
	Day     clock.Day       `json:"day"`
	Opens   clock.TimeOfDay `json:"opens"`
	Picture text.PictureURL `json:"picture"`
	IDs     []int64         `json:"ids"`
	Inner   []everything    `json:"inner"`
}

func written(t *testing.T, value everything) string {
	t.Helper()
	envelope, err := codec.Success(value)
	require.NoError(t, err)
	return gjson.GetBytes(envelope, "data").Raw
}

// A form reads a record, edits one field and sends all of it back, which must change no other.
func FuzzWhatIsDecodedSurvivesBeingSentBack(f *testing.F) {
	for _, body := range []string{
		`{"text":" 面\u0000\t","count":"１２","degrees":"30.25","truth":1,"price":"￥1,200.5","time":"2027/1/5 7:30","day":20270105,"opens":"9:30"}`,
		`{"text":12.0,"count":"","ids":[1,"2",3.0],"inner":[{"picture":"https://shop.example.com/pictures/a.jpg","time":null}],"unknown":{}}`,
		`{"count":9007199254740992}`, `{"inner":[{"ids":[{}]}]}`, `{"text":"a","text":"b"}`, `[]`, `{"degrees":"NaN"`,
	} {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var first, second everything
		if err := codec.Decode(body, &first); err != nil {
			refusal := errs.Of(err)
			require.True(t, refusal.Kind == errs.Malformed || refusal.Kind == errs.Invalid && refusal.Field != "", "%+v", *refusal)
			return
		}
		sent := written(t, first)
		require.NoError(t, codec.Decode([]byte(sent), &second), sent)
		assert.Equal(t, sent, written(t, second))
	})
}

func FuzzANumberMeansTheSameInQuotes(f *testing.F) {
	f.Add(int64(1<<53-1), int32(-1990), 120.155)
	f.Add(int64(-1<<62), int32(7), 1e300)
	f.Fuzz(func(t *testing.T, count int64, fen int32, degrees float64) {
		var bare, quoted everything
		bareErr := codec.Decode(fmt.Appendf(nil, `{"count":%d,"price":%s,"degrees":%g}`, count, money.Fen(fen), degrees), &bare)
		quotedErr := codec.Decode(fmt.Appendf(nil, `{"count":"%d","price":"%s","degrees":"%g"}`, count, money.Fen(fen), degrees), &quoted)
		if count < -1<<53 || count >= 1<<53 || math.IsNaN(degrees) || math.IsInf(degrees, 0) {
			require.Error(t, bareErr)
			require.Error(t, quotedErr)
			return
		}
		require.NoError(t, errors.Join(bareErr, quotedErr))
		want := everything{Count: &count, Price: money.Fen(fen), Degrees: degrees}
		assert.Equal(t, []everything{want, want}, []everything{bare, quoted})
	})
}
