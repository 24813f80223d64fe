package api_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/testkit/apitest"
)

func withHistory(orders int) func(*app.Config) {
	return func(config *app.Config) { config.Sample, config.History = true, orders }
}

func TestSearchesAndReportsAgreeWithTheOrders(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		const search = "GET /admin/order/conditionSearch?"
		all := shop.Owner.OK(search + "pageSize=1000").Get("records").Array()
		require.Len(t, all, 650)
		field := func(o gjson.Result, name string) string { return o.Get(name).String() }
		require.True(t, slices.IsSortedFunc(all, func(a, b gjson.Result) int { return strings.Compare(field(b, "orderTime"), field(a, "orderTime")) }))

		some := all[slices.IndexFunc(all, func(o gjson.Result) bool { return field(o, "mode") == "delivery" && o.Get("id").Int() < 400 })]
		number, phone := field(some, "number"), field(some, "phone")
		begin, end := field(all[500], "orderTime"), field(all[90], "orderTime")
		tests := map[string]func(o gjson.Result, value string) bool{
			"beginTime": func(o gjson.Result, value string) bool { return field(o, "orderTime") >= value },
			"endTime":   func(o gjson.Result, value string) bool { return field(o, "orderTime") <= value },
		}
		for _, name := range []string{"number", "phone"} {
			tests[name] = func(o gjson.Result, value string) bool {
				if len(value) == 4 && slices.ContainsFunc(all, func(o gjson.Result) bool { return strings.HasSuffix(field(o, name), value) }) {
					return strings.HasSuffix(field(o, name), value)
				}
				return strings.Contains(field(o, name), value)
			}
		}
		for _, query := range []map[string]string{
			{"status": "5"}, {"status": "6", "mode": "delivery"}, {"mode": "table", "channel": "app"},
			{"beginTime": begin}, {"endTime": end}, {"beginTime": begin, "endTime": end, "status": "5"}, {"beginTime": end, "endTime": end},
			{"number": number}, {"number": number[16:]}, {"number": number[:4]}, {"number": number[6:15]},
			{"phone": phone}, {"phone": phone[7:], "status": field(some, "status")}, {"phone": phone[:4], "beginTime": begin}, {"userId": field(some, "userId")},
		} {
			values, want := url.Values{}, slices.Clone(all)
			for name, value := range query {
				values.Set(name, value)
				want = slices.DeleteFunc(want, func(o gjson.Result) bool {
					if test := tests[name]; test != nil {
						return !test(o, value)
					}
					return field(o, name) != value
				})
			}
			require.NotEmpty(t, want, query)
			var joined []gjson.Result
			for page := 1; page <= len(want)/130+2; page++ {
				found := shop.Owner.OK(fmt.Sprintf("%s%s&pageSize=130&page=%d", search, values.Encode(), page))
				assert.EqualValues(t, len(want), found.Get("total").Int(), query)
				joined = append(joined, found.Get("records").Array()...)
			}
			assert.True(t, slices.EqualFunc(want, joined, func(a, b gjson.Result) bool { return a.Raw == b.Raw }), query)
		}

		for _, days := range [][2]int{{649, 0}, {560, 70}, {300, 300}} {
			first, last := field(all[days[0]], "businessDay"), field(all[days[1]], "businessDay")
			sold := map[string]int64{}
			for _, o := range all {
				for _, line := range o.Get("orderDetailList").Array() {
					if day := field(o, "businessDay"); field(o, "status") == "5" && first <= day && day <= last {
						sold[field(line, "name")] += line.Get("number").Int()
					}
				}
			}
			top := shop.Owner.OK("GET /admin/report/top10?begin=" + first + "&end=" + last)
			var want []string
			for name := range strings.SplitSeq(field(top, "nameList"), ",") {
				want = append(want, fmt.Sprint(sold[name]))
			}
			assert.Equal(t, strings.Join(want, ","), field(top, "numberList"))
		}
	}, withHistory(650))
}

func TestPagesOfDinersJoinUpAroundThoseWhoAreBlocked(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		const join = "POST /user/user/register"
		shop.OK(join, M{"phone": "10000001111", "password": "a long enough one"})
		assert.Equal(t, 409, shop.Do(join, M{"phone": "10000001111", "password": "a long enough one"}).Status, "a refusal leaves no gap")
		for i := range 7 {
			shop.Diner(fmt.Sprint("diner-", i))
		}
		for _, id := range []int{8, 6, 5, 2} {
			shop.Owner.OK("PUT /admin/diner/block", M{"id": id, "blocked": true})
		}
		for query, want := range map[string]string{
			"": "8 [8,7,6][5,4,3][2,1]", "blocked=false": "4 [7,4,3][1][]", "blocked=true": "4 [8,6,5][2][]", "phone=1111&blocked=false": "1 [1][][]",
		} {
			var total, pages string
			for page := 1; page <= 3; page++ {
				found := shop.Owner.OK(fmt.Sprintf("GET /admin/diner/page?pageSize=3&page=%d&%s", page, query))
				total, pages = found.Get("total").Raw, pages+found.Get("records.#.id").Raw
			}
			assert.Equal(t, want, total+" "+pages, query)
		}
	})
}

func TestASearchByNameIgnoresLetterCaseInAnyAlphabet(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		shop.Owner.AddDish("CAFÉ 拿铁", 20)
		shop.Owner.AddDish("Борщ", 20)
		for part, want := range map[string]string{"café": `["CAFÉ 拿铁"]`, "БОРЩ": `["Борщ"]`, "cafe": `[]`} {
			assert.JSONEq(t, want, shop.Owner.OK("GET /admin/dish/page?name="+url.QueryEscape(part)).Get("records.#.name").Raw, part)
		}
	})
}
