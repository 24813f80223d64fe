package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/testkit/apitest"
)

func TestDeepPagesJoinUpIntoTheWholeList(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		const search = "GET /admin/order/conditionSearch?status=5&pageSize=%d&page=%d"
		whole := shop.Owner.OK(fmt.Sprintf(search, 1000, 1)).Get("records.#.id").Value().([]any)
		require.Greater(t, len(whole), 550)
		var joined []any
		for page := 1; page <= len(whole)/70+2; page++ {
			joined = append(joined, shop.Owner.OK(fmt.Sprintf(search, 70, page)).Get("records.#.id").Value().([]any)...)
		}
		assert.Equal(t, whole, joined)
	}, func(config *app.Config) { config.Sample, config.History = true, 650 })
}
