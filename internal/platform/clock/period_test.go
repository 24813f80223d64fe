package clock_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
)

func TestACoverHoldsEachDayOfItsRangeOnce(t *testing.T) {
	assert.Equal(t, []clock.Period{"2027-12-29", "2027-12-3", "2028-01", "2028-02-0", "2028-02-10"}, clock.Cover("2027-12-29", "2028-02-10"))
	const start clock.Day = "2027-12-25"
	for from := range 45 {
		for to := from; to < 75; to++ {
			cover := clock.Cover(start.Add(from), start.Add(to))
			for i := -30; i < 105; i++ {
				held, day := 0, string(start.Add(i))
				for _, period := range cover {
					if strings.HasPrefix(day, string(period)) {
						held++
					}
				}
				if inside := from <= i && i <= to; held > 1 || inside != (held == 1) {
					require.Failf(t, "wrong cover", "%v holds %s %d times", cover, day, held)
				}
			}
		}
	}
}
