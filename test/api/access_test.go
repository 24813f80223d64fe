package api_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/app"
	"kaifan/internal/httpapi"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/platform/actor"
	"kaifan/internal/testkit/apitest"
)

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// operationOf names a route as the documentation does.
func operationOf(r *route.Route) string { return r.Method + " " + httpapi.Prefixes[r.Side] + r.Path }

func TestOnlyLoginsTheMenuAndShopDetailsAreOpen(t *testing.T) {
	var open []string
	for _, r := range httpapi.Routes() {
		if r.Open {
			open = append(open, operationOf(r))
		}
	}
	assert.ElementsMatch(t, []string{
		"POST /admin/employee/login", "POST /user/user/login", "POST /user/user/register", "POST /user/user/guest",
		"GET /user/shop/status", "GET /user/shop/info", "GET /user/shop/getMerchantInfo", "GET /user/shop/serving", "GET /user/shop/table/{code}",
		"GET /user/menu", "GET /user/menu/stock", "GET /user/category/list", "GET /user/dish/list", "GET /user/dish/{id}",
		"GET /user/setmeal/list", "GET /user/setmeal/dish/{id}",
		"GET /user/seckill/time/now", "GET /user/seckill/list", "GET /user/seckill/{id}/detail",
	}, open)
}

func TestClerksChangeOnlyOrdersAndSoldOutAndOnlyOwnersReachStaff(t *testing.T) {
	ownSession := regexp.MustCompile(`^/(employee/(login|logout|refresh|editPassword)|socket/ticket)$`)
	for _, r := range httpapi.Routes() {
		switch {
		case r.Side != actor.Staff || ownSession.MatchString(r.Path):
		case strings.HasPrefix(r.Path, "/employee") || strings.Contains(r.Path, "resetPassword"):
			assert.Equal(t, actor.Owner, r.Role, operationOf(r))
		case r.Role == actor.Clerk:
			assert.NotRegexp(t, `refund|report|businessData|diner|audit|settings`, r.Path)
			assert.Regexp(t, `^GET |/order/|/dish/soldOut$`, operationOf(r))
		}
	}
}

func TestEveryClosedRouteNeedsItsSidesTokenAndRole(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		staffToken, dinerToken := shop.Owner.Header.Get("token"), shop.Diner("alice").Header.Get("authentication")
		ticket := shop.Owner.OK("POST /admin/socket/ticket").Get("ticket").String()
		strangers := map[actor.Kind][]*Client{
			actor.Staff: {
				shop.Client, shop.With("token", dinerToken), shop.With("authentication", dinerToken), shop.With("token", ticket),
				shop.With("token", staffToken[:len(staffToken)-4]+"AAAA"), shop.With("Cookie", "token="+staffToken),
			},
			actor.Diner: {shop.Client, shop.With("authentication", staffToken), shop.Owner},
		}
		staff := map[actor.Role]*Client{actor.Clerk: shop.Owner.Hire("clerk"), actor.Manager: shop.Owner.Hire("manager")}
		for _, r := range httpapi.Routes() {
			if r.Open {
				continue
			}
			operation := pathParameter.ReplaceAllString(operationOf(r), "1")
			for _, operation := range slices.Compact([]string{operation, strings.Replace(operation, " /admin/", " /api/", 1)}) {
				for _, stranger := range strangers[r.Side] {
					stranger.Do(operation).Refused(401, "auth.login_needed")
				}
				for role, employee := range staff {
					if r.Side == actor.Staff && !role.AtLeast(r.Role) {
						employee.Do(operation).Refused(403, "auth.forbidden")
					} else if r.Side == actor.Staff && r.Path != "/employee/logout" {
						assert.NotContains(t, []int{401, 403}, employee.Do(operation).Status, "%s as %s", operation, role)
					}
				}
			}
		}
	})
}

func TestATokenIsGoodOnlyInItsOwnShopAndUntilItExpires(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		other, diner := apitest.New(t, app.Storage{DataDir: t.TempDir()}), shop.Diner("alice")
		shop.Owner.At(other.URL).Do("GET /admin/shop/status").Refused(401, "auth.login_needed")
		diner.At(other.URL).Do("GET /user/user/me").Refused(401, "auth.login_needed")

		shop.Clock.Advance(6 * 24 * time.Hour)
		renewed := shop.With("token", shop.Owner.OK("POST /admin/employee/refresh").Get("token").String())
		shop.Clock.Advance(2 * 24 * time.Hour)
		shop.Owner.Do("GET /admin/shop/status").Refused(401, "auth.login_needed")
		renewed.OK("GET /admin/shop/status")
		assert.Equal(t, "no-store", diner.Do("GET /user/user/me").Header.Get("Cache-Control"))
		shop.Clock.Advance(23 * 24 * time.Hour)
		diner.Do("GET /user/user/me").Refused(401, "auth.login_needed")
	})
}

// Every order and address route is called with the ids of another diner's, in each place that could take one.
func TestNoDinerReachesAnothersOrderOrAddress(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish, alice, bob := shop.Owner.AddDish("面", 10), shop.Diner("alice"), shop.Diner("bob")
		address := alice.AddAddress(M{"detail": "秘密巷 1 号"})
		alice.OK("PUT /user/addressBook/default", M{"id": address})
		order := alice.Pay(alice.Order(dish, M{"mode": "delivery", "addressBookId": address}), online)
		hers := func() []string {
			return []string{alice.OK(order.Path("GET /user/order/orderDetail/%d")).Raw, alice.OK("GET /user/addressBook/list").Raw}
		}
		before := hers()
		bob.OK("POST /user/shoppingCart/add", M{"dishId": dish})

		refused := 0
		for _, r := range httpapi.Routes() {
			id, concerned := map[string]int64{"order": order.ID, "addressBook": address}[strings.Split(r.Path, "/")[1]]
			if r.Side != actor.Diner || !concerned {
				continue
			}
			operation := pathParameter.ReplaceAllString(operationOf(r), fmt.Sprint(id)) + fmt.Sprintf("?id=%d&userId=%d", id, alice.ID)
			reply := bob.Do(operation, M{"id": id, "userId": alice.ID, "addressBookId": address, "orderNumber": order.Number, "detail": "别处"})
			assert.NotRegexp(t, "秘密巷|"+order.Number, string(reply.Body), operation)
			if strings.Contains(r.Path, "{id}") || r.Method == http.MethodPut || r.Method == http.MethodDelete {
				assert.Equal(t, 404, reply.Status, operation)
				refused++
			}
		}
		assert.GreaterOrEqual(t, refused, 9)
		assert.Equal(t, before, hers())
		says(t, bob.Do("POST /user/order/submit", M{"addressBookId": address}).Refused(422, "order.no_address"), "用户地址为空，不能下单")
	})
}
