package user

import (
	"context"

	"kaifan/internal/category"
	"kaifan/internal/checkout"
	"kaifan/internal/dish"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/menu"
	"kaifan/internal/order"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/wire"
	"kaifan/internal/setmeal"
	"kaifan/internal/shop"
)

type shopInfo struct {
	Name      string     `json:"name"`
	Phone     text.Phone `json:"phone"`
	Address   string     `json:"address"`
	Notice    string     `json:"notice"`
	Latitude  *float64   `json:"latitude"`
	Longitude *float64   `json:"longitude"`
	Demo      bool       `json:"demo" doc:"A sample shop, whose logins and payments are pretend"`

	TimeZone    string        `json:"timeZone"`
	Now         clock.Instant `json:"now" nullable:"false"`
	Today       clock.Day     `json:"today" doc:"The business day"`
	Open        bool          `json:"open" doc:"Whether an order for now would be taken"`
	NextOpening clock.Instant `json:"nextOpening" doc:"Set when closed, if it is known"`
	PausedUntil clock.Instant `json:"pausedUntil"`
	Hours       []shop.Span   `json:"hours" doc:"Empty means all day"`
	OrderAhead  bool          `json:"orderAhead"`

	Modes            []order.Mode `json:"modes"`
	MinimumOrder     money.Fen    `json:"minimumOrder"`
	PackingFee       money.Fen    `json:"packingFee"`
	DeliveryFee      money.Fen    `json:"deliveryFee" doc:"Used when there are no bands"`
	DeliveryBands    []shop.Band  `json:"deliveryBands"`
	FreeDeliveryFrom money.Fen    `json:"freeDeliveryFrom"`
	DeliveryRange    int          `json:"deliveryRange"`

	CodeLogin     bool `json:"codeLogin"`
	OnlinePayment bool `json:"onlinePayment"`
	PayOnHandover bool `json:"payOnHandover"`
}

func describeShop(s *services.Set, rules *shop.Shop, now clock.Instant) shopInfo {
	online := s.Payments.Provider() != nil
	info := shopInfo{
		Name: rules.Name, Phone: rules.Phone, Address: rules.Address, Notice: rules.Notice,
		Latitude: rules.Latitude, Longitude: rules.Longitude, Demo: s.Demo,
		TimeZone: rules.TimeZone, Now: now, Today: rules.Calendar.Day(now), Open: rules.OpenAt(now), Hours: rules.Hours, OrderAhead: rules.OrderAheadDays > 0,
		MinimumOrder: rules.MinimumOrder, PackingFee: rules.PackingFee, DeliveryFee: rules.DeliveryFee, DeliveryBands: rules.DeliveryBands,
		FreeDeliveryFrom: rules.FreeDeliveryFrom, DeliveryRange: rules.DeliveryRange,
		Modes: checkout.Modes(rules), CodeLogin: s.Diners.TakesCodes(), OnlinePayment: online, PayOnHandover: rules.PayOnHandover || !online,
	}
	if !info.Open {
		info.NextOpening = rules.NextOpening(now)
	}
	if rules.PausedUntil > now {
		info.PausedUntil = rules.PausedUntil
	}
	return info
}

// aboutShop makes a handler of something that follows from the shop's rules and the time.
func aboutShop[Out any](s *services.Set, describe func(*shop.Shop, clock.Instant) Out) func(context.Context) (Out, error) {
	return func(ctx context.Context) (out Out, err error) {
		rules, err := s.Shop.Get(ctx)
		if err != nil {
			return out, err
		}
		return describe(rules, clock.Now(s.Clock)), nil
	}
}

type scannedTable struct {
	Code string `path:"code" validate:"max=64"`
}

type tableName struct {
	Name string `json:"name"`
}

func shopRoutes(g route.Group, s *services.Set) {
	route.Read(g, "GET /shop/status", "1 if the shop takes orders now, else 0", aboutShop(s, func(rules *shop.Shop, now clock.Instant) toggle.Status {
		return toggle.Of(rules.OpenAt(now))
	}))
	info := aboutShop(s, func(rules *shop.Shop, now clock.Instant) shopInfo { return describeShop(s, rules, now) })
	route.Read(g, "GET /shop/info", "The shop's details, hours and fees", info)
	route.Read(g, "GET /shop/getMerchantInfo", "The same, under sky-take-out's name", info)
	route.Read(g, "GET /shop/serving", "The pickup numbers being prepared and ready", func(ctx context.Context) (order.Serving, error) {
		return s.Orders.Serving(ctx, s.Shop.Calendar().Day(clock.Now(s.Clock)))
	})
	route.Query(g, "GET /shop/table/{code}", "The name of a scanned table", func(ctx context.Context, in scannedTable) (tableName, error) {
		rules, err := s.Shop.Get(ctx)
		if err != nil {
			return tableName{}, err
		}
		table, err := rules.TableByCode(in.Code)
		return tableName{table.Name}, err
	}, route.Fails(shop.ErrNoTable))
}

type categoryType struct {
	Type category.Type `query:"type" validate:"omitempty,enum"`
}

type inCategory struct {
	CategoryID *int64 `query:"categoryId" validate:"required" example:"1"`
}

func menuRoutes(g route.Group, s *services.Set) {
	route.Read(g, "GET /menu", "The whole menu", s.Menu.Whole)
	route.Read(g, "GET /menu/stock", "The portions left today of what is limited or sold out", s.Menu.PortionsLeft)
	route.Query(g, "GET /category/list", "The categories", func(ctx context.Context, in categoryType) (wire.Ready[[]category.Category], error) {
		return s.Menu.Categories(ctx, in.Type)
	})
	route.Query(g, "GET /dish/list", "A category's dishes", func(ctx context.Context, in inCategory) (wire.Ready[[]dish.Dish], error) {
		return s.Menu.Dishes(ctx, *in.CategoryID)
	})
	route.QueryByID(g, "GET /dish/{id}", "One dish", s.Menu.Dish, route.Fails(menu.ErrNotFound))
	route.Query(g, "GET /setmeal/list", "A category's set meals", func(ctx context.Context, in inCategory) (wire.Ready[[]setmeal.Setmeal], error) {
		return s.Menu.Setmeals(ctx, *in.CategoryID)
	})
	route.QueryByID(g, "GET /setmeal/dish/{id}", "What is in a set meal", s.Menu.Contents)
}
