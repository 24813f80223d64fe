// Package serial makes the numbers of orders, payments and refunds.
package serial

import (
	"math"
	"math/rand/v2"
	"strconv"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/text"
)

// Length is the number of digits in a serial.
const Length = 20

// New returns the millisecond clock and seven random digits. The clock keeps an index compact;
// the random part keeps a restored database from reusing a number. A unique key catches the rest.
func New(now clock.Instant) string {
	const span = 10_000_000
	return strconv.FormatInt(int64(now), 10) + strconv.Itoa(span + rand.IntN(span))[1:]
}

// tails is how many different endings there are.
var tails = int64(math.Pow10(text.TailLength))

// Of returns a new serial that ends as id does. A search by the last four digits then needs no
// index of its own, and rows made in one millisecond never draw the same serial.
func Of(now clock.Instant, id int64) string {
	return New(now)[:Length-text.TailLength] + strconv.FormatInt(tails+id%tails, 10)[1:]
}

// IDsEndingIn lists the ids whose serials end in tail, up to last. The list is never empty.
func IDsEndingIn(tail, last int64) []int64 {
	ids := []int64{tail}
	for id := tail + tails; id <= last; id += tails {
		ids = append(ids, id)
	}
	return ids
}
