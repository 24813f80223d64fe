package api_test

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/export"
	"kaifan/internal/order"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/serial"
	"kaifan/internal/testkit/apitest"
)

const exportOrders = "GET /admin/order/export"

func TestTheExportHoldsARangesOrdersWithTextAsText(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner, diner := shop.Owner, shop.Diner("alice")
		dish, day, next := owner.AddDish("=SUM(A1)", 19.9), shop.Time(0)[:10], shop.Time(24 * time.Hour)[:10]
		assert.Len(t, sheetOf(t, owner.Do(exportOrders).Body), 1)

		diner.OK(cartAdd, M{"dishId": owner.AddDish("茶", 6), "number": 2})
		served := owner.Advance(diner.Pay(diner.Order(dish), online), 5)
		ahead := rungUp(owner, basket(dish, M{"slot": next + " 12:00:00"}))
		called := rungUp(owner, basket(dish, M{
			"mode": "delivery", "consignee": "@王", "phone": "057188886666", "address": "+1 <巷> & \"_x0041_\"", "remark": "=1+1\n-2 🍜",
		}))
		owner.OK(refund, M{"id": served.ID, "reason": "少送", "items": []M{{"lineId": 1, "number": 1}}})
		when := func(o Order, field string) string { return owner.Details(o).Get(field).Str }

		download := owner.With("Accept-Language", "en").Do(exportOrders + "?begin=" + day + "&end=" + day)
		assert.Equal(t, "2", download.Header.Get("X-Total-Count"))
		has(t, owner.OK("GET /admin/audit/page?action=export"), M{"records.#.subject": L{day + " – " + day}, "records.0.detail": "2", "records.0.employeeId": 1})
		assert.Equal(t, [][]string{
			{
				served.Number, day, "1", when(served, "orderTime"), "Completed", "Pickup", "Diner app", "", "茶 ×2; =SUM(A1) ×1",
				"31.90", "3.00", "0.00", "34.90", "7.00", "27.90", "Paid online", "", "", "", "", when(served, "deliveryTime"),
			},
			{
				called.Number, day, "2", when(called, "orderTime"), "Preparing", "Delivery", "Counter", "", "=SUM(A1) ×1",
				"19.90", "1.00", "6.00", "26.90", "0.00", "0.00", "Not paid", "@王", "057188886666", "+1 <巷> & \"_x0041_\"", "=1+1\n-2 🍜",
			},
		}, sheetOf(t, download.Body)[1:])

		rows := sheetOf(t, owner.Do(exportOrders+"?begin="+next).Body)
		require.Len(t, rows, 2)
		assert.Equal(t, []string{"订单号", ahead.Number}, []string{rows[0][0], rows[1][0]})
		blames(t, owner.Do(exportOrders+"?begin="+next+"&end="+day), "end")

		for _, sign := range []int{1, -1} {
			_, err := shop.App.DB.Exec(t.Context(), "UPDATE order_days SET placed = placed + ? WHERE business_day = ?", sign*export.MaxOrders, day)
			require.NoError(t, err)
			if sign > 0 {
				owner.Do(exportOrders).Refused(422, "export.too_many")
			}
		}
	})
}

// slowClient calls pause whenever it is handed bytes.
type slowClient struct {
	*httptest.ResponseRecorder
	pause func()
}

func (c slowClient) Write(p []byte) (int, error) {
	c.pause()
	return c.ResponseRecorder.Write(p)
}

func TestALongExportIsSentAsItIsReadAndABrokenOneIsNoFile(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		const count = 2100
		now, batch := clock.Now(shop.Clock), make([]*order.Order, count)
		for i := range batch {
			batch[i] = &order.Order{
				Number: serial.New(now.Add(time.Duration(i) * time.Millisecond)), Status: order.Cancelled, Mode: order.Pickup, Channel: order.App,
				BusinessDay: shop.App.Shop.Calendar().Day(now), OrderTime: now, Amount: 100, Lines: []order.Line{{Name: "面", UnitPrice: 100, Quantity: 1}},
			}
		}
		require.NoError(t, shop.App.DB.InTx(t.Context(), func(ctx context.Context, tx *db.Tx) error { return shop.App.Orders.Insert(ctx, tx, batch) }))
		request := func(ctx context.Context, url string) *http.Request {
			made, err := http.NewRequestWithContext(ctx, http.MethodGet, url+"/admin/order/export", http.NoBody)
			require.NoError(t, err)
			made.Header = shop.Owner.Header.Clone()
			return made
		}

		queries, pausedAt := 0, map[int]bool{}
		client := slowClient{httptest.NewRecorder(), func() { pausedAt[queries] = true }}
		shop.App.Handler.ServeHTTP(client, request(db.Observe(t.Context(), func(string) { queries++ }), ""))
		assert.GreaterOrEqual(t, len(pausedAt), 3, "bytes leave between the pages")
		rows := sheetOf(t, client.Body.Bytes())
		require.Len(t, rows, count+1)
		for i, o := range batch {
			require.Equal(t, []string{o.Number, "面 ×1"}, []string{rows[i+1][0], rows[i+1][8]})
		}
		assert.InEpsilon(t, client.Body.Len(), gjson.Parse(client.Header().Get("X-Expected-Length")).Int(), 0.25)

		// The same download again, over a real connection, with its last query failing.
		failing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			ctx, fail := context.WithCancel(r.Context())
			defer fail()
			left := queries
			shop.App.Handler.ServeHTTP(w, r.WithContext(db.Observe(ctx, func(string) {
				if left--; left == 1 {
					fail()
				}
			})))
		}))
		defer failing.Close()
		response, err := failing.Client().Do(request(t.Context(), failing.URL))
		require.NoError(t, err)
		defer func() { _ = response.Body.Close() }()
		part, err := io.ReadAll(response.Body)
		require.ErrorIs(t, err, io.ErrUnexpectedEOF)
		require.True(t, bytes.HasPrefix(part, []byte("PK")))
		_, err = zip.NewReader(bytes.NewReader(part), int64(len(part)))
		require.ErrorIs(t, err, zip.ErrFormat)
	})
}
