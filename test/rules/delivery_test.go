package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"kaifan/internal/testkit/apitest"
)

// away is a point some metres north of the shop.
func away(metres float64) M { return M{"latitude": 30 + metres/111_319.49, "longitude": 120} }

func deliverTo(address int64) M { return M{"mode": "delivery", "addressBookId": address} }

func setBands(shop *apitest.Shop) {
	shop.Owner.OK(settings, M{"latitude": 30, "longitude": 120, "deliveryRange": 3000, "deliveryBands": []M{{"upTo": 1000, "fee": 2}, {"upTo": 3000, "fee": 5}}})
}

func TestTheMinimumFeesAndRangeAreCheckedAtSubmit(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		shop.Owner.Do(settings, M{"deliveryRange": 3000}).Refused(422, "request.invalid")
		setBands(shop)
		shop.Owner.Do(settings, M{"deliveryBands": []M{{"upTo": 2000, "fee": 2}, {"upTo": 2000, "fee": 5}}}).Refused(422, "request.invalid")
		shop.Owner.OK(settings, M{"minimumOrder": 20, "freeDeliveryFrom": 40, "packingFee": 0.5})
		short, enough, diner := shop.Owner.AddDish("拌面", 19.99), shop.Owner.AddDish("汤面", 20), shop.Diner("alice")
		near, edge := diner.AddAddress(away(1000)), diner.AddAddress(away(3000))
		figures := func(dish int64, count int, request M) string {
			order := placed(tryOrder(diner, M{"dishId": dish, "number": count}, request))
			return shop.Owner.Details(order).Get("[amount,packAmount,deliveryFee,distance]").Raw
		}
		assert.Contains(t, tryOrder(diner, M{"dishId": short}, deliverTo(near)).Refused(422, "order.below_minimum").Get("msg").String(), "0.01")
		assert.JSONEq(t, "[20.49,0.5,0,0]", figures(short, 1, M{}), "pickup has no minimum")
		assert.JSONEq(t, "[22.5,0.5,2,1000]", figures(enough, 1, deliverTo(near)))
		assert.JSONEq(t, "[45.98,1,5,3000]", figures(short, 2, deliverTo(edge)))
		assert.JSONEq(t, "[41,1,0,3000]", figures(enough, 2, deliverTo(edge)))
		tryOrder(diner, M{"dishId": enough}, deliverTo(diner.AddAddress(away(3001)))).Refused(422, "shop.out_of_range")

		assert.Nil(t, diner.OK(quote, deliverTo(near)).Get("problem").Value())
		moved := away(8000)
		moved["id"] = near
		diner.OK("PUT /user/addressBook", moved)
		diner.Do(submit, deliverTo(near)).Refused(422, "shop.out_of_range")
	})
}

func TestAutomaticAcceptanceLeavesDoubtfulOrdersToAPerson(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *apitest.Shop) {
		setBands(shop)
		dish, diner := shop.Owner.AddDish("汤面", 20), shop.Diner("alice")
		status := func(o apitest.Order) int { return int(shop.Owner.Details(o).Get("status").Int()) }
		first := diner.Pay(diner.Order(dish), 1)
		assert.Equal(t, 2, status(first), "it is off by default")

		shop.Owner.OK(settings, M{"autoAccept": true})
		unpaid := diner.Order(dish, deliverTo(diner.AddAddress(away(500))))
		assert.Equal(t, 1, status(unpaid))
		assert.Equal(t, 3, status(diner.Pay(unpaid, 1)))

		unlocated := diner.Pay(diner.Order(dish, deliverTo(diner.AddAddress())), 1)
		assert.JSONEq(t, "[2,5,true]", shop.Owner.Details(unlocated).Get("[status,deliveryFee,needsReview]").Raw)

		assert.Equal(t, 2, status(diner.Pay(diner.Order(dish), 3)), "a first-time diner who has not paid")
		shop.Owner.Advance(first, 5)
		assert.Equal(t, 3, status(diner.Pay(diner.Order(dish), 3)))
	})
}
