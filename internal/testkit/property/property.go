// Package property makes a package's rapid tests repeatable.
package property

import (
	"cmp"
	"flag"
	"os"
	"strconv"
)

// Seed fixes the seed and the number of cases. TestMain calls it. RAPID_SEED and RAPID_CHECKS
// override them, to search further.
func Seed(cases int) {
	for name, value := range map[string]string{
		"rapid.seed":       cmp.Or(os.Getenv("RAPID_SEED"), "1"),
		"rapid.checks":     cmp.Or(os.Getenv("RAPID_CHECKS"), strconv.Itoa(cases)),
		"rapid.nofailfile": "true",
	} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
