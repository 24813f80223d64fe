// Package api_test runs the API through real HTTP, on SQLite and on MySQL.
package api_test

import (
	"context"
	"encoding/json"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/platform/db"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/servers"
)

func TestMain(m *testing.M) { servers.Main(m) }

type (
	M      = apitest.M
	L      = []any
	Shop   = apitest.Shop
	Client = apitest.Client
	Order  = apitest.Order
	Reply  = apitest.Reply
)

// The ways to pay.
const (
	online   = 1
	handover = 3
)

// has checks the values at some gjson paths. A path that leads nowhere fails, even for nil.
func has(t *testing.T, data gjson.Result, want M) {
	t.Helper()
	for path, value := range want {
		encoded, err := json.Marshal(value)
		require.NoError(t, err)
		assert.JSONEq(t, string(encoded), data.Get(path).Raw, "%s of %.600s", path, data.Raw)
	}
}

// says checks the message of a refusal.
func says(t *testing.T, reply Reply, message string) {
	t.Helper()
	assert.Equal(t, message, reply.Get("msg").String())
}

// blames requires a refusal of bad input that names the field, for programs and for people.
func blames(t *testing.T, reply Reply, field string) {
	t.Helper()
	reply.Refused(422, "request.invalid")
	assert.Equal(t, field, reply.Get("field").String())
	assert.Contains(t, reply.Get("msg").String(), field)
}

// at ends an operation with an id.
func at(operation string, id int64) string { return operation + strconv.FormatInt(id, 10) }

// outcomes counts replies by error code, with successes under "ok".
func outcomes(replies []Reply) map[string]int {
	counts := map[string]int{}
	for _, reply := range replies {
		if reply.Succeeded() {
			counts["ok"]++
		} else {
			counts[reply.Get("error").String()]++
		}
	}
	return counts
}

// awaits polls an order until a gjson path of its details reads as wanted, and returns them.
func awaits(t *testing.T, shop *Shop, o Order, path, want string) (details gjson.Result) {
	t.Helper()
	apitest.Eventually(t, path+" is "+want, func() bool {
		details = shop.Owner.Details(o)
		return details.Get(path).String() == want
	})
	return details
}

// addSetmeal puts a set meal with one of each dish on sale, in a category of its own.
func addSetmeal(owner *Client, name string, price float64, dishes ...int64) int64 {
	owner.T.Helper()
	var members []M
	for _, dish := range dishes {
		members = append(members, M{"dishId": dish, "copies": 1})
	}
	meal := M{"name": name, "price": price, "status": 1, "categoryId": owner.AddCategory(2), "setmealDishes": members}
	return owner.OK("POST /admin/setmeal", meal).Get("id").Int()
}

// observed calls the node's handler directly, showing observe each SQL statement before it is sent.
func observed(shop *Shop, caller *Client, operation, body string, observe func(query string)) gjson.Result {
	return gjson.ParseBytes(served(db.Observe(shop.T.Context(), observe), shop, caller, operation, body).Body.Bytes())
}

// served hands a request straight to the node, and so takes even a reply that the API does not declare.
func served(ctx context.Context, shop *Shop, caller *Client, operation, body string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(operation, " ")
	request := httptest.NewRequestWithContext(ctx, method, path, strings.NewReader(body))
	request.Header = caller.Header.Clone()
	recorder := httptest.NewRecorder()
	shop.App.Handler.ServeHTTP(recorder, request)
	return recorder
}

// unlimited lifts the rate limits, for a test that makes more calls than a person would.
func unlimited(config *app.Config) {
	for name, rule := range config.Limits {
		rule.Count = 100_000
		config.Limits[name] = rule
	}
}
