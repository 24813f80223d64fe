// Package services lists the entry points that handlers may call.
package services

import (
	"kaifan/internal/address"
	"kaifan/internal/cart"
	"kaifan/internal/category"
	"kaifan/internal/checkout"
	"kaifan/internal/dayclose"
	"kaifan/internal/diner"
	"kaifan/internal/dish"
	"kaifan/internal/employee"
	"kaifan/internal/export"
	"kaifan/internal/image"
	"kaifan/internal/menu"
	"kaifan/internal/menusheet"
	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/session"
	"kaifan/internal/platform/trail"
	"kaifan/internal/reconcile"
	"kaifan/internal/report"
	"kaifan/internal/seckill"
	"kaifan/internal/setmeal"
	"kaifan/internal/shop"
	"kaifan/internal/ticket"
	"kaifan/internal/wechat"
)

// Set is one node's services. Routes can be declared, though not called, on its zero value.
type Set struct {
	Clock clock.Clock
	// Demo marks the sample shop.
	Demo bool
	// PublicURL is where diners reach the shop, without a trailing slash. It may be empty.
	PublicURL string

	StaffSessions *session.Issuer
	DinerSessions *session.Issuer

	Addresses  *address.Service
	Bills      *reconcile.Service
	Carts      *cart.Service
	Categories *category.Service
	Checkout   *checkout.Service
	Closes     *dayclose.Service
	Diners     *diner.Service
	Dishes     *dish.Service
	Employees  *employee.Service
	Exports    *export.Service
	Images     *image.Service
	Menu       *menu.Service
	MenuSheets *menusheet.Service
	Orders     *order.Service
	Payments   *payment.Service
	Reports    *report.Service
	Sales      *seckill.Service
	SaleEngine *seckill.Engine
	Setmeals   *setmeal.Service
	Shop       *shop.Service
	Tickets    *ticket.Service
	Trail      *trail.Service
	WeChat     wechat.Clients
}
