package api_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/servers"
)

func TestAnEmptyDatabaseIsNotTakenForAShop(t *testing.T) {
	t.Parallel()
	storage := app.Storage{MySQL: servers.MySQLDSN(t)}
	for _, made := range []bool{false, false, true} {
		if made {
			apitest.New(t, storage)
		}
		holds, err := storage.HoldsShop(t.Context())
		require.NoError(t, err)
		require.Equal(t, made, holds)
	}
}
