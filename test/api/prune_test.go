package api_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	pictures "kaifan/internal/image"
	"kaifan/internal/platform/db"
	"kaifan/internal/testkit/apitest"
	"kaifan/migrations"
)

// smallPicture stores a picture that differs for each width, and returns its URL.
func smallPicture(t *testing.T, shop *Shop, width int) string {
	url, err := shop.App.Images.Store(t.Context(), image.NewGray(image.Rect(0, 0, width, 1)))
	require.NoError(t, err)
	return string(url)
}

func TestOnlyOldPicturesThatNothingUsesArePruned(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, urls := shop.Owner, map[string]string{}
		for i, use := range []string{"dish", "set meal", "sale", "order", "cart", "uploaded again", "nothing"} {
			urls[use] = smallPicture(t, shop, i+1)
		}
		dish := owner.AddDish("面", 10, M{"image": urls["order"]})
		show := func(use string) { owner.OK("PUT /admin/dish", M{"id": dish, "image": urls[use]}) }
		shop.Diner("alice").Order(dish)
		show("cart")
		shop.Diner("bob").OK(cartAdd, M{"dishId": dish})
		show("sale")
		owner.OK("POST /admin/seckill", M{"dishId": dish, "price": 1, "stock": 1, "beginTime": shop.Time(0), "endTime": shop.Time(time.Hour)})
		show("dish")
		owner.OK("PUT /admin/setmeal", M{"id": addSetmeal(owner, "套餐", 9, dish), "image": urls["set meal"]})

		shop.Clock.Advance(8 * 24 * time.Hour)
		urls["just uploaded"], _ = smallPicture(t, shop, 20), smallPicture(t, shop, 6)
		require.NoError(t, shop.App.Images.Prune(t.Context()))
		for use, url := range urls {
			assert.Equal(t, use != "nothing", shop.Do("GET "+url).Status == 200, "the picture of %s is there", use)
		}
	})
}

func TestPruningLooksInEveryPictureColumn(t *testing.T) {
	t.Parallel()
	shapes, err := db.Schema(t.Context(), migrations.Files, latestFormat(t))
	require.NoError(t, err)
	for _, shape := range shapes {
		if slices.Contains(shape.Columns, "image") {
			assert.Contains(t, pictures.Places, struct{ Table, Column string }{shape.Name, "image"})
		}
	}
}

func TestTransientRowsArePrunedInSteps(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish := shop.Owner.AddDish("面", 10)
		for _, lasts := range []time.Duration{time.Hour, 48 * time.Hour} {
			shop.Owner.OK("POST /admin/seckill", M{"dishId": dish, "price": 1, "stock": 1, "beginTime": shop.Time(0), "endTime": shop.Time(lasts)})
		}
		old, recent := shop.App.DB.Now(), shop.App.DB.Now().Add(8*24*time.Hour)
		// Each table gets 1,100 rows that are due and, among them, 1,100 that are not.
		tables := map[string]string{
			"used_tokens": "('t%[1]d', %[2]d)", "revocations": "('diner', %[1]d, 'x', 1, %[2]d)",
			"order_requests": "('k%[1]d', '', 1, %[2]d)", "sale_losses": "(%[3]d, %[1]d, '', '', '')",
		}
		for table, row := range tables {
			var rows []string
			for i := range 1100 {
				rows = append(rows, fmt.Sprintf(row, 2*i, old, 1), fmt.Sprintf(row, 2*i+1, recent, 2))
			}
			_, err := shop.App.DB.Exec(t.Context(), "INSERT INTO "+table+" VALUES "+strings.Join(rows, ","))
			require.NoError(t, err)
		}
		shop.Clock.Advance(8 * 24 * time.Hour)
		deletes := 0
		require.NoError(t, shop.App.Prune(db.Observe(t.Context(), func(query string) { deletes += strings.Count(query, "DELETE") })))
		assert.Equal(t, 3*len(tables), deletes)
		for table := range tables {
			assert.Equal(t, 1100, countOf(t, shop, table), table)
		}
		assert.Zero(t, countOf(t, shop, "sale_losses WHERE sale_id = 1")+countOf(t, shop, "used_tokens WHERE expires = ?", old))
	})
}
