package api_test

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/httpapi"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/platform/actor"
	"kaifan/internal/testkit/apitest"
)

// oddTexts are tried in every parameter, and as strings in every field of every body.
var oddTexts = []string{"", "-1", "9007199254740991", "1e400", "0.001", "9999-12-31 23:59:59", "\x00🍜%_'\",\\?"}

// probe is a bad value for one input. If it must be refused, the refusal has to name that input.
type probe struct {
	value      any
	mustRefuse bool
}

var maxTag = regexp.MustCompile(`\bmax=(\d{1,4})\b`)

func probesFor(field reflect.StructField, kind reflect.Kind) []probe {
	probes := []probe{{strings.Repeat("长", 2001), true}}
	for _, odd := range oddTexts {
		probes = append(probes, probe{value: odd})
	}
	if limit := maxTag.FindStringSubmatch(field.Tag.Get("validate")); limit != nil && kind == reflect.String {
		longest, _ := strconv.Atoi(limit[1])
		probes = append(probes, probe{value: strings.Repeat("🍜", longest)})
	}
	return probes
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// bodyOf builds a plausible body from a type's examples, in which the field at path holds value. It shows visit every field.
func bodyOf(t reflect.Type, prefix, path string, value any, visit func(string, reflect.StructField)) M {
	body := M{}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		visit(prefix+name, field)
		example, list := field.Tag.Get("example"), field.Type.Kind() == reflect.Slice
		required := strings.HasPrefix(field.Tag.Get("validate"), "required")
		switch {
		case list && field.Type.Elem().Kind() == reflect.Struct:
			entry := bodyOf(field.Type.Elem(), prefix+name+".0.", path, value, visit)
			if strings.HasPrefix(path, prefix+name) || required || name == "setmealDishes" {
				body[name] = L{entry}
			}
		case list && required:
			body[name] = L{1}
		case name == "name" || name == "username":
			body[name] = rand.Text()[:12]
		case example != "":
			body[name] = example
		case prefix+name == "id":
			body[name] = 1
		case required:
			body[name] = "123456"
		}
		if prefix+name == path {
			body[name] = value
		}
	}
	return body
}

// requestFor spells a route with plausible parameters, of which the named one is value.
func requestFor(r *route.Route, name, value string) string {
	operation, query := operationOf(r), url.Values{}
	for _, p := range r.Inputs.Parameters {
		typed := "1"
		if p.Name == name {
			typed = value
		}
		if p.Place == "path" {
			operation = strings.Replace(operation, "{"+p.Name+"}", url.PathEscape(cmp.Or(typed, " ")), 1)
		} else if p.Place == "query" && (p.Name == name || strings.Contains(p.Field.Tag.Get("validate"), "required")) {
			query.Set(p.Name, typed)
		}
	}
	return operation + "?" + query.Encode()
}

func TestBadInputOnEveryRouteIsRefusedByNameAndNeverFaults(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish, diner := shop.Owner.AddDish("面", 10), shop.Diner("alice")
		addSetmeal(shop.Owner, "套餐", 10, dish)
		shop.Owner.OK("POST /admin/table", M{"name": "窗边"})
		diner.Pay(diner.Order(dish, M{"mode": "delivery", "addressBookId": diner.AddAddress()}), online)
		callers := map[actor.Kind]*Client{actor.Staff: shop.Owner.Hire("owner"), actor.Diner: diner}
		shop.Owner.OK("PUT /admin/shop/settings", M{"maxOpenOrders": 1000})
		routes := httpapi.Routes()
		slices.SortStableFunc(routes, func(a, b *route.Route) int { return cmp.Compare(turn(a), turn(b)) })
		accepted := map[string]int{}
		for _, r := range routes {
			accepted[operationOf(r)] = probeRoute(t, callers[r.Side], r, func() {
				if operationOf(r) == submit {
					diner.OK(cartAdd, M{"dishId": dish})
				}
			})
		}
		for _, write := range []string{submit, "PUT /user/addressBook", "PUT /admin/dish", "PUT /admin/setmeal", "PUT /admin/employee", "PUT /admin/shop/settings"} {
			assert.Greater(t, accepted[write], 5, "probes that reached the database through %s", write)
		}
	}, unlimited)
}

// turn has diners order before the probes of the merchant's routes upset the shop, and leaves deleting to the last.
func turn(r *route.Route) int {
	switch {
	case r.Method == http.MethodDelete:
		return 2
	case r.Side == actor.Staff:
		return 1
	}
	return 0
}

func probeRoute(t *testing.T, caller *Client, r *route.Route, prepare func()) (accepted int) {
	t.Helper()
	bodyWith := func(path string, value any) M {
		body := bodyOf(r.In, "", path, value, func(string, reflect.StructField) {})
		for _, name := range []string{"id", "categoryId"} {
			if r.Path == "/setmeal" && name != path {
				body[name] = 2 // The dish and its category came first.
			}
		}
		return body
	}
	judge := func(input string, p probe, reply Reply) {
		t.Helper()
		what := fmt.Sprintf("%s with %s = %.30v: %.200s", operationOf(r), input, p.value, reply.Body)
		if reply.Succeeded() {
			accepted++
		}
		assert.Less(t, reply.Status, 500, what)
		if reply.Get("error").Str == "request.invalid" {
			assert.NotEmpty(t, reply.Get("field").Str, what)
			assert.Contains(t, reply.Get("msg").Str, reply.Get("field").Str, what)
		}
		if p.mustRefuse && r.Screen == nil {
			assert.True(t, reply.Status == 422 && strings.HasPrefix(reply.Get("field").Str, input), what)
		}
	}
	for _, parameter := range r.Inputs.Parameters {
		if parameter.Place != "path" && parameter.Place != "query" {
			continue
		}
		for _, p := range append(probesFor(parameter.Field, parameter.Field.Type.Kind()), probe{"\xff", true}) {
			judge(parameter.Name, p, caller.Do(requestFor(r, parameter.Name, p.value.(string)), bodyWith("", nil)))
		}
	}
	if !r.Inputs.HasBody {
		return accepted
	}
	operation := requestFor(r, "", "")
	for _, malformed := range []string{`{"id":`, `[]`, `"text"`, "{\"name\":\"\xff\"}", strings.Repeat("[", 20_000)} {
		assert.Contains(t, []int{400, 403}, caller.Do(operation, malformed).Status, "%s with %.20s", operation, malformed)
	}
	bodyOf(r.In, "", "", nil, func(path string, field reflect.StructField) {
		kind := indirect(field.Type).Kind()
		probes := []probe{{value: L{}}, {value: L{nil}}, {value: L{M{}}}, {"text", true}}
		if kind != reflect.Slice {
			probes = append(probesFor(field, kind), probe{L{M{}}, true})
		}
		for _, p := range probes {
			prepare()
			judge(path, p, caller.Do(operation, bodyWith(path, p.value)))
		}
	})
	return accepted
}
