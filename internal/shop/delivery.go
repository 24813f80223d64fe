package shop

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geo"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
)

// ErrOutOfRange refuses an address beyond the delivery range.
var ErrOutOfRange = errs.New(errs.Invalid, "shop.out_of_range",
	"该地址距门店 %d 米，超出 %d 米的配送范围", "That address is %d m away; the shop delivers within %d m.").At("addressBookId")

// Band is the fee for deliveries up to and including a distance. Beyond the last band its fee still applies.
type Band struct {
	UpTo int       `json:"upTo" validate:"required,min=1,max=1000000" doc:"Metres" example:"3000"`
	Fee  money.Fen `json:"fee" validate:"min=0,max=999999" example:"4"`
}

// Trip is what delivering to one address involves.
type Trip struct {
	Fee money.Fen
	// Distance is in whole metres; 0 if either end has no point.
	Distance int
	// Unmeasured marks a trip whose distance matters and is unknown, so a person must accept it.
	Unmeasured bool
}

// Trip prices a delivery of food worth subtotal to a GCJ-02 point, which may be unknown.
func (s *Settings) Trip(subtotal money.Fen, latitude, longitude *float64) (Trip, error) {
	if latitude == nil || longitude == nil || s.Latitude == nil || s.Longitude == nil {
		return s.TripOver(subtotal, 0, false)
	}
	metres := geo.DistanceHaversine(orb.Point{*s.Longitude, *s.Latitude}, orb.Point{*longitude, *latitude})
	return s.TripOver(subtotal, int(math.Round(metres)), true)
}

// TripOver prices a delivery of food worth subtotal over a distance, if that is known.
func (s *Settings) TripOver(subtotal money.Fen, metres int, known bool) (Trip, error) {
	trip := Trip{Fee: s.DeliveryFee, Distance: metres, Unmeasured: !known && (len(s.DeliveryBands) > 0 || s.DeliveryRange > 0)}
	for _, band := range s.DeliveryBands {
		trip.Fee = band.Fee
		if !trip.Unmeasured && trip.Distance <= band.UpTo {
			break
		}
	}
	if s.FreeDeliveryFrom > 0 && subtotal >= s.FreeDeliveryFrom {
		trip.Fee = 0
	}
	if s.DeliveryRange > 0 && trip.Distance > s.DeliveryRange {
		return trip, ErrOutOfRange.With(trip.Distance, s.DeliveryRange)
	}
	return trip, nil
}
