// Package serial makes the numbers of orders, payments and refunds.
package serial

import (
	"math/rand/v2"
	"strconv"

	"kaifan/internal/platform/clock"
)

// Length is the number of digits in a serial.
const Length = 20

// New returns the millisecond clock and seven random digits. The clock keeps an index compact;
// the random part keeps a restored database from reusing a number. A unique key catches the rest.
func New(now clock.Instant) string {
	const span = 10_000_000
	return strconv.FormatInt(int64(now), 10) + strconv.Itoa(span + rand.IntN(span))[1:]
}
