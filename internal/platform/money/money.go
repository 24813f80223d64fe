// Package money counts in whole fen and speaks yuan.
package money

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
)

// Fen is an amount in hundredths of a yuan.
type Fen int64

// Yuan is one yuan.
const Yuan Fen = 100

// ErrBadAmount refuses text that is no amount of yuan.
var ErrBadAmount = errs.Rule("应为金额（元），最多两位小数", "must be an amount of yuan with at most two decimals")

var amount = regexp.MustCompile(`^¥? ?(-?(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,10})(?:\.\d{0,20})?|-?\.\d{1,20}) ?元?$`)

// Parse reads yuan such as 19.9, ￥19.90, 1,200元 or full-width digits. It forgives the noise of
// binary floating point, as in 68.69999999999999, but not a real fraction of a fen.
func Parse(typed string) (Fen, error) {
	match := amount.FindStringSubmatch(text.Narrow(typed))
	if match == nil {
		return 0, ErrBadAmount
	}
	yuan, err := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)
	fen := math.Round(yuan * 100)
	if err != nil || math.Abs(yuan*100-fen) > 1e-3 {
		return 0, ErrBadAmount
	}
	return Fen(fen), nil
}

// Times returns the amount for count items.
func (f Fen) Times(count int) Fen { return f * Fen(count) }

// Per divides a non-negative amount, rounding half up. It is 0 when count is.
func (f Fen) Per(count int) Fen {
	if count == 0 {
		return 0
	}
	return (2*f + Fen(count)) / (2 * Fen(count))
}

// Float gives yuan for display, never for arithmetic.
func (f Fen) Float() float64 { return float64(f) / 100 }

// String gives yuan with two decimals.
func (f Fen) String() string { return strconv.FormatFloat(f.Float(), 'f', 2, 64) }

// MarshalJSON writes yuan as a number with at most two decimals.
func (f Fen) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, f.Float(), 'f', -1, 64), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (f *Fen) UnmarshalJSON(number []byte) error { return f.UnmarshalText(number) }

// UnmarshalText is Parse.
func (f *Fen) UnmarshalText(typed []byte) (err error) {
	*f, err = Parse(string(typed))
	return err
}
