package api_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/testkit/apitest"
)

var writeSample = flag.Bool("write-sample", false, "store a sample backup of the present format in testdata")

// Each release leaves a sample of its format here, as text. It fails if a released migration is edited.
func TestTheStoredSamplesStillOpen(t *testing.T) {
	if *writeSample {
		shop := apitest.New(t, emptyStorage(t, "sqlite"))
		trade(t, shop)
		name := fmt.Sprintf("testdata/format-%03d.jsonl", latestFormat(t))
		require.NoError(t, os.WriteFile(name, []byte(unzipped(t, backUp(t, shop.Config.Storage))), 0o600))
	}
	samples, err := filepath.Glob("testdata/format-*.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, samples)
	eachStorage(t, func(t *testing.T, empty func() app.Storage) {
		for _, sample := range samples {
			text, err := os.ReadFile(sample)
			require.NoError(t, err)
			storage := empty()
			_, err = restore(t.Context(), fileOf(t, zipped(t, string(text))), storage, false, nil)
			require.NoError(t, err, "%s: see Releasing in docs/contributing.md", sample)
			shop := apitest.New(t, storage)
			has(t, shop.Owner.Details(Order{ID: 1}), M{"status": 5, "orderDetailList.0.name": awkwardName, "orderDetailList.0.amount": 19.9})
			diner := shop.Diner("alice")
			has(t, shop.Owner.Details(diner.Order(shop.Owner.AddDish("新菜", 5))), M{"orderDetailList.#": 2})
		}
	})
}
