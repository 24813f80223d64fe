package shop_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/money"
	"kaifan/internal/shop"
)

func TestDeliveryBoundariesAreExact(t *testing.T) {
	const metresADegree = 6_378_137 * math.Pi / 180
	settings := shop.Settings{
		Latitude: new(30.0), Longitude: new(120.0), DeliveryFee: 9900, FreeDeliveryFrom: 5000, DeliveryRange: 5000,
		DeliveryBands: []shop.Band{{UpTo: 1000, Fee: 200}, {UpTo: 3000, Fee: 400}, {UpTo: 4000, Fee: 700}},
	}
	north := func(metres int, subtotal money.Fen) (shop.Trip, error) {
		return settings.Trip(subtotal, new(30+float64(metres)/metresADegree), new(120.0))
	}
	for metres, fee := range map[int]money.Fen{0: 200, 1000: 200, 1001: 400, 3000: 400, 3001: 700, 4001: 700, 5000: 700} {
		for subtotal, due := range map[money.Fen]money.Fen{4999: fee, 5000: 0} {
			trip, err := north(metres, subtotal)
			require.NoError(t, err)
			assert.Equal(t, shop.Trip{Fee: due, Distance: metres}, trip)
		}
	}
	_, err := north(5001, 9000)
	require.ErrorIs(t, err, shop.ErrOutOfRange, "free delivery does not widen the range")

	east, err := settings.Trip(0, new(30.0), new(120.01))
	require.NoError(t, err)
	assert.InDelta(t, 0.01*metresADegree*math.Cos(math.Pi/6), east.Distance, 1)

	unknown, err := settings.Trip(0, new(30.0), nil)
	require.NoError(t, err)
	assert.Equal(t, shop.Trip{Fee: 700, Unmeasured: true}, unknown)

	flat, err := (&shop.Settings{DeliveryFee: 600}).Trip(9000, nil, nil)
	require.NoError(t, err)
	assert.Equal(t, shop.Trip{Fee: 600}, flat)
}
