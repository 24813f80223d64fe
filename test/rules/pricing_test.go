package rules_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"kaifan/internal/app"
	"kaifan/internal/platform/ratelimit"
	"kaifan/internal/testkit/apitest"
)

func fen(amount gjson.Result) int { return int(math.Round(amount.Float() * 100)) }

func yuan(fen int) float64 { return float64(fen) / 100 }

func TestTheTotalIsItsPartsAndItemRefundsAddUp(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		tea, diner := addTea(shop), shop.Diner("alice")
		address := diner.AddAddress()
		seat := scan(shop, shop.Owner.OK("POST /admin/table", M{"name": "A1"}).Get("id").Int())
		lines := []M{tea.with(), tea.with("大杯", "椰果"), tea.with("珍珠", "布丁"), {"setmealId": addPair(shop, tea.id)}}
		rapid.Check(t, func(t *rapid.T) {
			draw := func(name string, least, most int) int { return rapid.IntRange(least, most).Draw(t, name) }
			price, packing, fee, freeFrom := draw("price", 1, 9999), draw("packing", 0, 333), draw("fee", 0, 999), draw("free from", 0, 20000)
			shop.Owner.OK("PUT /admin/dish", M{"id": tea.id, "price": yuan(price)})
			shop.Owner.OK(settings, M{"packingFee": yuan(packing), "deliveryFee": yuan(fee), "freeDeliveryFrom": yuan(freeFrom)})
			unitPrices := []int{price, price + 450, price + 500, 3000}

			type portion struct{ line, price int }
			var portions []portion
			subtotal := 0
			for number, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, 3), 1, 4, rapid.ID).Draw(t, "lines") {
				for range draw("quantity", 1, 3) {
					diner.OK(add, lines[i])
					portions, subtotal = append(portions, portion{number + 1, unitPrices[i]}), subtotal+unitPrices[i]
				}
			}
			mode := rapid.SampledFrom([]string{"delivery", "pickup", "table"}).Draw(t, "mode")
			if mode == "table" {
				packing = 0
			}
			if mode != "delivery" || freeFrom > 0 && subtotal >= freeFrom {
				fee = 0
			}
			total := subtotal + packing*len(portions) + fee

			request := M{"mode": mode, "addressBookId": address, "tableCode": seat, "expectedAmount": yuan(total)}
			quoted := diner.OK(quote, request)
			order := diner.Pay(placed(diner.Do(submit, request)), 1)
			for _, figures := range []gjson.Result{quoted, shop.Owner.Details(order)} {
				require.Equal(t, []int{total, packing * len(portions), fee}, []int{fen(figures.Get("amount")), fen(figures.Get("packAmount")), fen(figures.Get("deliveryFee"))})
			}

			refund := func(line int) apitest.Reply {
				return shop.Owner.Do("POST /admin/order/refund", M{"id": order.ID, "reason": "洒了", "items": []M{{"lineId": line, "number": 1}}})
			}
			refunded := 0
			for _, p := range rapid.Permutation(portions).Draw(t, "refunds") {
				refund(p.line).Data()
				refunded += p.price + packing
				require.Equal(t, refunded, fen(shop.Owner.Details(order).Get("refundedAmount")))
			}
			refund(1).Refused(422, "request.invalid")
			shop.Owner.OK("PUT /admin/order/cancel", M{"id": order.ID})
			require.Equal(t, total, fen(shop.Owner.Details(order).Get("refundedAmount")), "only the delivery fee was left")
		})
	}, func(config *app.Config) {
		for name := range config.Limits {
			config.Limits[name] = ratelimit.Rule{Count: 10_000, Window: time.Second}
		}
	})
}
