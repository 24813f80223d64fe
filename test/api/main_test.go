// Package api_test runs the API through real HTTP, on SQLite and on MySQL.
package api_test

import (
	"testing"

	"kaifan/internal/testkit/servers"
)

func TestMain(m *testing.M) { servers.Main(m) }
