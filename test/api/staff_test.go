package api_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/demo"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/platform/ratelimit"
	"kaifan/internal/testkit/apitest"
)

func tryLogin(shop *Shop, username, password string) Reply {
	shop.T.Helper()
	return shop.Do("POST /admin/employee/login", M{"username": username, "password": password})
}

func TestAnEmployeeIsHiredEditedAndGivenPasswords(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		owner := shop.Owner
		form := M{"username": " ＸiaoWang ", "name": "小王", "phone": "+86 138-0013-8000", "sex": "1", "idNumber": "11010119900101123x"}
		created := owner.OK("POST /admin/employee", form)
		id, issued := created.Get("id").Int(), created.Get("password").String()
		says(t, owner.Do("POST /admin/employee", form).Refused(409, "name.taken"), "'xiaowang'已存在")
		has(t, owner.OK("GET /admin/employee/page?page=1&pageSize=10"), M{"total": 2, "records.#.username": L{"xiaowang", "admin"}, "records.#.password": L{"****", "****"}})
		has(t, owner.OK("GET /admin/employee/page?name=王"), M{"records.#.id": L{id}})

		fetched := owner.OK(at("GET /admin/employee/", id))
		has(t, fetched, M{"phone": "13800138000", "idNumber": "11010119900101123X", "role": "clerk", "status": 1, "createUser": owner.ID})
		shop.Clock.Advance(time.Hour)
		owner.OK("PUT /admin/employee", strings.Replace(fetched.Raw, "小王", "老王", 1)) // The form posts back all that it fetched.
		edited := owner.OK(at("GET /admin/employee/", id))
		has(t, edited, M{"name": "老王", "createTime": fetched.Get("createTime").String()})
		assert.Greater(t, edited.Get("updateTime").String(), fetched.Get("updateTime").String())
		owner.Do("PUT /admin/employee", M{"id": 999, "name": "无人"}).Refused(404, "employee.not_found")

		wrong := tryLogin(shop, "xiaowang", "****").Refused(401, "auth.bad_credentials")
		assert.Equal(t, wrong.Body, tryLogin(shop, "nobody", "123456").Body, "an unknown account looks like a wrong password")
		has(t, tryLogin(shop, "XiaoWang", issued).Data(), M{"id": id, "userName": "xiaowang", "name": "老王", "mustChangePassword": true})
		shop.Clock.Advance(4 * 24 * time.Hour)
		lingering := shop.Staff("xiaowang", issued)
		shop.Clock.Advance(3 * 24 * time.Hour)
		tryLogin(shop, "xiaowang", issued).Refused(401, "employee.password_expired")
		lingering.Do("POST /admin/employee/refresh").Refused(401, "auth.login_needed")

		reset := shop.Staff("admin", demo.OwnerPassword).OK(at("POST /admin/employee/resetPassword/", id)).Get("password").String()
		assert.NotEqual(t, issued, reset)
		clerk := shop.Staff("xiaowang", reset)
		clerk.Do("PUT /admin/employee/editPassword", M{"oldPassword": issued, "newPassword": "abc123"}).Refused(422, "auth.wrong_password")
		blames(t, clerk.Do("PUT /admin/employee/editPassword", M{"oldPassword": reset, "newPassword": "abc"}), "newPassword")
		clerk.OK("PUT /admin/employee/editPassword", M{"empId": owner.ID, "oldPassword": reset, "newPassword": demo.OwnerPassword})
		clerk.Do("GET /admin/order/board").Refused(401, "auth.login_needed")
		has(t, tryLogin(shop, "xiaowang", demo.OwnerPassword).Data(), M{"mustChangePassword": false})

		var hashes []string
		require.NoError(t, shop.App.DB.Select(t.Context(), &hashes, "SELECT DISTINCT password_hash FROM employees"))
		require.Len(t, hashes, 2, "one password, two salts")
		assert.Regexp(t, `^\$2a\$1\d\$`, hashes[0])
	})
}

func TestEndingASessionTakesEffectOnEveryNode(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		other := shop.AnotherNode()
		endsWith := func(caller *Client, read string, end func()) {
			t.Helper()
			caller.At(other.URL).OK(read)
			end()
			caller.Do(read).Refused(401, "auth.login_needed")
			apitest.Eventually(t, "the other node refuses", func() bool { return caller.At(other.URL).Do(read).Status == 401 })
		}
		const board = "GET /admin/order/board"
		created := shop.Owner.OK("POST /admin/employee", M{"username": "wang", "name": "王", "role": "manager"})
		id, password := created.Get("id").Int(), created.Get("password").String()

		phone, till := shop.Staff("wang", password), shop.Staff("wang", password)
		endsWith(phone, board, func() { phone.OK("POST /admin/employee/logout") })
		endsWith(till, board, func() { shop.Owner.OK(at("POST /admin/employee/status/0?id=", id)) })
		says(t, tryLogin(shop, "wang", password).Refused(401, "employee.locked"), "账号被锁定")
		shop.Owner.OK(at("POST /admin/employee/status/1?id=", id))
		till.Do(board).Refused(401, "auth.login_needed")
		endsWith(shop.Staff("wang", password), board, func() { shop.Owner.OK("PUT /admin/employee", M{"id": id, "role": "clerk"}) })
		last := shop.Staff("wang", password)
		endsWith(last, board, func() { shop.Owner.OK(at("POST /admin/employee/resetPassword/", id)) })
		diner := shop.Diner("alice")
		endsWith(diner, "GET /user/user/me", func() { diner.OK("POST /user/user/logout") })

		restarted := shop.AnotherNode()
		last.At(restarted.URL).Do(board).Refused(401, "auth.login_needed")
		has(t, restarted.Owner.OK("GET /admin/shop/status"), M{"@this": 1})
	})
}

func TestTheLastOwnerCannotBeRemoved(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		shop.Owner.Do(at("POST /admin/employee/status/0?id=", shop.Owner.ID)).Refused(409, "employee.last_owner")
		shop.Owner.Do("PUT /admin/employee", M{"id": shop.Owner.ID, "role": "manager"}).Refused(409, "employee.last_owner")

		owners := []*Client{shop.Owner, shop.Owner.Hire("owner")}
		replies := apitest.Together(2, func(i int) Reply { return owners[i].Do(at("POST /admin/employee/status/0?id=", owners[1-i].ID)) })
		assert.Equal(t, 1, outcomes(replies)["ok"], "of two owners who disable each other")
	})
}

func TestWrongPasswordsAreThrottled(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		for range 2 {
			tryLogin(shop, "admin", "mistyped").Refused(401, "auth.bad_credentials")
		}
		assert.NotEmpty(t, tryLogin(shop, "admin", demo.OwnerPassword).Refused(429, "auth.too_many_tries").Header.Get("Retry-After"))
		shop.Clock.Advance(2 * time.Hour)
		tryLogin(shop, "admin", demo.OwnerPassword).Data()
	}, func(config *app.Config) {
		config.Limits[middleware.LimitPassword] = ratelimit.Rule{Count: 2, Window: time.Hour}
	})
}

func TestTheTrailSaysWhoChangedPricesStaffAndSettingsAndWhoGaveMoneyBack(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish := shop.Owner.AddDish("面", 18)
		meal, manager, diner := addSetmeal(shop.Owner, "套餐", 30, dish), shop.Owner.Hire("manager"), shop.Diner("alice")
		order := diner.Pay(diner.Order(dish), online)

		manager.OK("PUT /admin/dish", M{"id": dish, "price": 20})
		manager.OK("PUT /admin/setmeal", M{"id": meal, "price": 32})
		manager.OK("PUT /admin/shop/settings", M{"deliveryFee": 5})
		manager.Do("PUT /admin/shop/settings", M{"deliveryFee": 4, "payOnHandover": false}).Refused(403, "auth.forbidden")
		manager.OK("POST /admin/order/refund", M{"id": order.ID, "reason": "凉了"})
		manager.OK("PUT /admin/order/cancel", M{"id": order.ID, "cancelReason": "不要了"})

		has(t, shop.Owner.OK(at("GET /admin/audit/page?employeeId=", manager.ID)).Get("records|@reverse"), M{
			"#.action":       L{"dish.price", "setmeal.price", "shop.settings", "order.refund", "order.cancel"},
			"#.detail":       L{"18.00 → 20.00", "30.00 → 32.00", "deliveryFee: 6 → 5", "¥19.00 凉了", "不要了"},
			"4.subject":      order.Number,
			"4.employeeName": "manager",
		})
		has(t, shop.Owner.OK("GET /admin/audit/page?action=employee"), M{"records.#.action": L{"employee.create"}, "records.0.employeeId": shop.Owner.ID})
		has(t, shop.Owner.OK(at("GET /admin/dish/", dish)), M{"createUser": shop.Owner.ID, "updateUser": manager.ID})

		shop.Owner.OK("PUT /admin/employee", M{"id": manager.ID, "name": "王店长"})
		shop.With("token", manager.OK("POST /admin/employee/refresh").Get("token").Str).OK("PUT /admin/shop/0")
		has(t, shop.Owner.OK("GET /admin/audit/page"), M{"records.0.[action,employeeName]": L{"shop.status", "王店长"}})
	})
}
