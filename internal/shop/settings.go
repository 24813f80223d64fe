// Package shop holds the shop's own rules: its details, hours, fees and tables.
package shop

import (
	"database/sql/driver"
	"fmt"
	"time"
	_ "time/tzdata" // The shop's zone must not depend on the host's files.

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/text"
)

// Settings are what the merchant has chosen.
type Settings struct {
	Name      string     `json:"name"`
	Phone     text.Phone `json:"phone"`
	Address   string     `json:"address"`
	Notice    string     `json:"notice"`
	Latitude  *float64   `json:"latitude" doc:"GCJ-02"`
	Longitude *float64   `json:"longitude" doc:"GCJ-02"`

	TimeZone  string          `json:"timeZone"`
	DayCutoff clock.TimeOfDay `json:"dayCutoff" doc:"When a business day begins"`
	Hours     []Span          `json:"hours" doc:"Empty means open all day"`
	Holidays  []clock.Day     `json:"holidays" doc:"Dates on which no span opens"`

	Delivery bool `json:"delivery"`
	Pickup   bool `json:"pickup"`
	DineIn   bool `json:"dineIn"`

	MinimumOrder     money.Fen `json:"minimumOrder" doc:"For delivery, before fees"`
	PackingFee       money.Fen `json:"packingFee" doc:"Per item, except at a table"`
	DeliveryFee      money.Fen `json:"deliveryFee" doc:"Used when there are no bands"`
	DeliveryBands    []Band    `json:"deliveryBands"`
	FreeDeliveryFrom money.Fen `json:"freeDeliveryFrom" doc:"Before fees; 0 for never"`
	DeliveryRange    int       `json:"deliveryRange" doc:"Metres in a straight line; 0 for no limit"`

	PrepMinutes     int `json:"prepMinutes"`
	DeliveryMinutes int `json:"deliveryMinutes"`
	OrderAheadDays  int `json:"orderAheadDays" doc:"Business days with slots, counting today; 0 for none"`
	SlotMinutes     int `json:"slotMinutes"`
	SlotCapacity    int `json:"slotCapacity" doc:"Orders per slot; 0 for no limit"`

	AutoAccept          bool `json:"autoAccept"`
	AcceptWithinMinutes int  `json:"acceptWithinMinutes" doc:"An order that nobody accepts is then cancelled"`
	MaxOpenOrders       int  `json:"maxOpenOrders" doc:"Unpaid orders that one diner may have"`
	PayOnHandover       bool `json:"payOnHandover" doc:"Only an owner may change this"`
}

func defaultSettings() Settings {
	return Settings{
		Name: "开饭", TimeZone: "Asia/Shanghai", Delivery: true, Pickup: true, DineIn: true,
		PackingFee: 1 * money.Yuan, DeliveryFee: 6 * money.Yuan,
		PrepMinutes: 15, DeliveryMinutes: 25, OrderAheadDays: 2, SlotMinutes: 30,
		AcceptWithinMinutes: 30, MaxOpenOrders: 10, PayOnHandover: true,
	}
}

// Value stores the settings as one document.
func (s Settings) Value() (driver.Value, error) { return db.ToJSON(s) }

// Scan reads the document over the defaults, so that a setting added later has its default.
func (s *Settings) Scan(stored any) error {
	*s = defaultSettings()
	return db.FromJSON(stored, s)
}

// SettingsInput changes the settings that are present in it.
type SettingsInput struct {
	Name      *string                 `json:"name" validate:"omitnil,min=1,max=32" example:"巷口小馆"`
	Phone     *text.Phone             `json:"phone" validate:"omitnil,phone"`
	Address   *string                 `json:"address" validate:"omitnil,max=200"`
	Notice    *string                 `json:"notice" validate:"omitnil,max=200"`
	Latitude  patch.Nullable[float64] `json:"latitude" validate:"omitempty,min=-90,max=90"`
	Longitude patch.Nullable[float64] `json:"longitude" validate:"omitempty,min=-180,max=180"`

	TimeZone  *string          `json:"timeZone" validate:"omitnil,timezone" example:"Asia/Shanghai"`
	DayCutoff *clock.TimeOfDay `json:"dayCutoff"`
	Hours     []Span           `json:"hours" validate:"max=50,dive"`
	Holidays  []clock.Day      `json:"holidays" validate:"max=400,dive,required"`

	Delivery *bool `json:"delivery"`
	Pickup   *bool `json:"pickup"`
	DineIn   *bool `json:"dineIn"`

	MinimumOrder     *money.Fen `json:"minimumOrder" validate:"omitnil,min=0,max=99999999"`
	PackingFee       *money.Fen `json:"packingFee" validate:"omitnil,min=0,max=999999" example:"1"`
	DeliveryFee      *money.Fen `json:"deliveryFee" validate:"omitnil,min=0,max=999999" example:"6"`
	DeliveryBands    []Band     `json:"deliveryBands" validate:"max=20,dive"`
	FreeDeliveryFrom *money.Fen `json:"freeDeliveryFrom" validate:"omitnil,min=0,max=99999999"`
	DeliveryRange    *int       `json:"deliveryRange" validate:"omitnil,min=0,max=1000000"`

	PrepMinutes     *int `json:"prepMinutes" validate:"omitnil,min=0,max=600"`
	DeliveryMinutes *int `json:"deliveryMinutes" validate:"omitnil,min=0,max=600"`
	OrderAheadDays  *int `json:"orderAheadDays" validate:"omitnil,min=0,max=14"`
	SlotMinutes     *int `json:"slotMinutes" validate:"omitnil,oneof=10 15 20 30 60"`
	SlotCapacity    *int `json:"slotCapacity" validate:"omitnil,min=0,max=100000"`

	AutoAccept          *bool `json:"autoAccept"`
	AcceptWithinMinutes *int  `json:"acceptWithinMinutes" validate:"omitnil,min=1,max=1440"`
	MaxOpenOrders       *int  `json:"maxOpenOrders" validate:"omitnil,min=1,max=1000000"`
	PayOnHandover       *bool `json:"payOnHandover"`
}

var (
	lateCutoff     = errs.Rule("不能晚于 12:00", "must not be after 12:00")
	unsortedBands  = errs.Rule("应大于上一档的距离", "must be further than the band before it")
	needsShopPoint = errs.Rule("需要先设置门店的位置（纬度和经度）", "needs the shop's latitude and longitude to be set")
)

// check holds the rules that span several settings.
func (s *Settings) check() error {
	if s.DayCutoff > clock.EndOfDay/2 {
		return check.Field("dayCutoff", lateCutoff)
	}
	for i := 1; i < len(s.DeliveryBands); i++ {
		if s.DeliveryBands[i].UpTo <= s.DeliveryBands[i-1].UpTo {
			return check.Field(fmt.Sprintf("deliveryBands.%d.upTo", i), unsortedBands)
		}
	}
	located := s.Latitude != nil && s.Longitude != nil
	switch {
	case !located && len(s.DeliveryBands) > 0:
		return check.Field("deliveryBands", needsShopPoint)
	case !located && s.DeliveryRange > 0:
		return check.Field("deliveryRange", needsShopPoint)
	}
	return nil
}

// Lead is how long an order usually takes from the kitchen's start to the diner's hands.
func (s *Settings) Lead(delivered bool) time.Duration {
	minutes := s.PrepMinutes
	if delivered {
		minutes += s.DeliveryMinutes
	}
	return time.Duration(minutes) * time.Minute
}
