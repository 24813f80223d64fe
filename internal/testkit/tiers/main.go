// Command tiers names those of the given test tiers that will be skipped, and fails if there are any.
package main

import (
	"fmt"
	"os"

	"kaifan/internal/testkit/servers"
)

func main() {
	status := 0
	for _, tier := range os.Args[1:] {
		if _, err := servers.Tiers[tier](); err != nil {
			fmt.Printf("SKIPPED the %s tier: %v\n", tier, err)
			status = 1
		}
	}
	os.Exit(status)
}
