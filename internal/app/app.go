package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"time"

	"kaifan/api"
	"kaifan/internal/address"
	"kaifan/internal/cart"
	"kaifan/internal/category"
	"kaifan/internal/checkout"
	"kaifan/internal/dayclose"
	"kaifan/internal/demo"
	"kaifan/internal/diner"
	"kaifan/internal/dish"
	"kaifan/internal/employee"
	"kaifan/internal/export"
	"kaifan/internal/httpapi"
	"kaifan/internal/httpapi/hub"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/image"
	"kaifan/internal/menu"
	"kaifan/internal/menusheet"
	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/bus"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/jobs"
	"kaifan/internal/platform/lock"
	"kaifan/internal/platform/metrics"
	"kaifan/internal/platform/once"
	"kaifan/internal/platform/redisx"
	"kaifan/internal/platform/session"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/trail"
	"kaifan/internal/platform/wake"
	"kaifan/internal/platform/wire"
	"kaifan/internal/reconcile"
	"kaifan/internal/report"
	"kaifan/internal/seckill"
	"kaifan/internal/setmeal"
	"kaifan/internal/shop"
	"kaifan/internal/ticket"
	"kaifan/internal/wechat"
)

const (
	staffSessionLife = 7 * 24 * time.Hour
	dinerSessionLife = 30 * 24 * time.Hour
)

// App is one node.
type App struct {
	services.Set
	DB      *db.DB
	Jobs    *jobs.Queue
	Handler http.Handler
	// IssuedPassword is the first owner's, if this start made one up. It is to be shown once.
	IssuedPassword text.Secret

	config Config
	redis  *redisx.Client
	bus    bus.Bus
	used   *once.Register
	codec  *wire.Codec
	hub    *hub.Hub
	// metrics is nil while they are off.
	metrics metrics.Set
	// versionsChanged is signalled when another node says that it has raised a counter.
	versionsChanged wake.Call
}

// New opens the shop and builds a node. Serve runs it, and Close frees it.
func New(ctx context.Context, config Config) (*App, error) {
	d, _, err := config.Open(ctx, config.Clock)
	if err != nil {
		return nil, err
	}
	a := &App{DB: d, config: config, versionsChanged: wake.New()}
	a.Clock, a.Demo, a.PublicURL = config.Clock, config.Demo, config.PublicURL
	for _, step := range []func(context.Context) error{a.connect, a.wireMetrics, a.wireAccounts, a.wireMenu, a.wirePrinters, a.wireOrders, a.furnish, a.wireHTTP} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, a.Close())
		}
	}
	return a, nil
}

// Close ends the node's connections.
func (a *App) Close() error {
	if a.bus != nil {
		a.bus.Close()
	}
	return errors.Join(a.redis.Close(), a.DB.Close())
}

func (a *App) connect(ctx context.Context) error {
	if err := claim(ctx, a.DB, a.Demo); err != nil {
		return err
	}
	if a.config.Redis != "" {
		// Keys carry the database's id, so that shops can share a Redis.
		id, err := a.DB.Property(ctx, "id", rand.Text()[:8])
		if err != nil {
			return err
		}
		if a.redis, err = redisx.Open(a.config.Redis, "kaifan:"+id, a.config.Log); err != nil {
			return err
		}
	}
	a.bus, a.used, a.Jobs = bus.New(a.redis), once.New(a.DB), jobs.New(a.DB, a.config.Log)
	a.DB.OnRaise(func() { a.bus.Publish("versions", nil) })
	a.bus.Subscribe("versions", func([]byte) { a.versionsChanged.Send() })
	return nil
}

func (a *App) wireAccounts(ctx context.Context) (err error) {
	if a.Shop, err = shop.New(ctx, a.DB); err != nil {
		return err
	}
	if a.StaffSessions, err = session.NewIssuer(ctx, a.DB, a.used, actor.Staff, staffSessionLife); err != nil {
		return err
	}
	if a.DinerSessions, err = session.NewIssuer(ctx, a.DB, a.used, actor.Diner, dinerSessionLife); err != nil {
		return err
	}
	var identifier diner.Identifier
	if a.Demo {
		identifier = demo.Identifier{}
	} else if a.WeChat = wechat.New(a.config.WeChat, a.PublicURL, a.Clock, a.config.Log); a.WeChat.Program != nil {
		identifier = a.WeChat.Program
	}
	a.Employees, a.Diners = employee.New(a.DB, a.StaffSessions), diner.New(a.DB, a.DinerSessions, identifier, a.Shop.Calendar)
	a.Addresses, a.Trail = address.New(a.DB), trail.New(a.DB)
	return nil
}

func (a *App) wireMenu(ctx context.Context) (err error) {
	version := a.DB.Counter("menu")
	a.codec = wire.New(func() *time.Location { return a.Shop.Calendar().Zone }, a.PublicURL)
	a.Images, a.Categories = image.New(a.DB), category.New(a.DB, version)
	a.Dishes = dish.New(a.DB, version, a.Categories)
	a.Setmeals = setmeal.New(a.DB, version, a.Categories, a.Dishes)
	a.Menu, err = menu.New(ctx, menu.Parts{
		DB: a.DB, Version: version, Categories: a.Categories, Dishes: a.Dishes, Setmeals: a.Setmeals,
		Cache: a.newCache(), Codec: a.codec, Calendar: a.Shop.Calendar,
		Format: fmt.Sprintf("%08x", crc32.ChecksumIEEE(api.OpenAPI)),
	})
	a.MenuSheets = menusheet.New(menusheet.Parts{DB: a.DB, Version: version, Categories: a.Categories, Dishes: a.Dishes, Menu: a.Menu})
	return err
}

func (a *App) wirePrinters(ctx context.Context) (err error) {
	reach := a.config.Printing
	reach.Pretend = reach.Pretend || a.Demo
	a.Tickets, err = ticket.New(ctx, a.DB, reach, a.config.Log)
	return err
}

func (a *App) wireOrders(ctx context.Context) (err error) {
	provider := a.config.Provider
	if a.Demo {
		provider = cmp.Or[payment.Provider](provider, demo.Provider{})
	} else if a.WeChat.Pay != nil {
		provider = cmp.Or[payment.Provider](provider, a.WeChat.Pay)
	}
	a.Carts, a.Orders, a.Payments = cart.New(a.DB, a.Menu), order.New(a.DB, a.bus), payment.New(a.DB, a.Jobs, provider)
	a.Sales, a.Reports = seckill.New(a.DB, a.Menu, a.Shop, provider != nil), report.New(a.DB, a.Shop.Calendar)
	a.Checkout = checkout.New(checkout.Parts{
		DB: a.DB, Jobs: a.Jobs, Shop: a.Shop, Menu: a.Menu, Carts: a.Carts, Diners: a.Diners, Addresses: a.Addresses,
		Orders: a.Orders, Payments: a.Payments, Sales: a.Sales, Tickets: a.Tickets, PayWithin: a.config.PayWithin,
	})
	a.Closes, a.Exports = dayclose.New(a.DB, a.Shop.Calendar), export.New(a.DB, a.Shop.Calendar)
	a.Bills = reconcile.New(a.DB, a.Payments, a.Checkout.Receive)
	a.SaleEngine, err = seckill.NewEngine(ctx, seckill.Parts{
		Sales: a.Sales, Writer: a.Checkout, Gate: seckill.NewGate(a.redis, lock.New(a.redis, a.Clock)), Bus: a.bus, Used: a.used, Log: a.config.Log,
	})
	return err
}

// furnish gives a new shop its owner, and a new demo its contents.
func (a *App) furnish(ctx context.Context) (err error) {
	if !a.Demo {
		a.IssuedPassword, err = a.Employees.EnsureOwner(ctx, a.config.OwnerPassword)
		return err
	}
	if _, err := a.Employees.EnsureOwner(ctx, demo.OwnerPassword); err != nil || !a.config.Sample {
		return err
	}
	return demo.Furnish(ctx, demo.Parts{
		DB: a.DB, Shop: a.Shop, Images: a.Images, Categories: a.Categories, Dishes: a.Dishes, Setmeals: a.Setmeals, Menu: a.Menu,
		Sales: a.Sales, Diners: a.Diners, Orders: a.Orders, Payments: a.Payments,
	}, demo.Size{Orders: a.config.History, Days: a.config.Days, Dishes: a.config.Dishes})
}

func (a *App) wireHTTP(ctx context.Context) error {
	a.hub = hub.New(a.StaffSessions, a.DinerSessions, a.PublicURL)
	a.Orders.Feed().Listen(a.hub.OrderNews)
	a.SaleEngine.OnSettled(a.hub.SaleNews)
	deviceKey, err := a.DB.Secret(ctx, "device")
	if err != nil {
		return err
	}
	a.Handler, err = httpapi.New(httpapi.Config{
		Services: &a.Set, Hub: a.hub, Codec: a.codec, Log: a.config.Log,
		Limiter: a.newLimiter(), Limits: a.config.Limits, DeviceKey: deviceKey,
		TrustedProxies: a.config.TrustedProxies, Readiness: a.readiness, Meter: a.metrics, MaxRequests: a.config.MaxRequests,
	})
	return err
}

func (a *App) readiness(ctx context.Context) httpapi.Readiness {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	state := map[bool]string{true: "up", false: "down"}
	ready := a.DB.Ping(ctx) == nil
	readiness := httpapi.Readiness{Ready: ready, SQL: state[ready], Redis: state[a.redis.Up()]}
	if a.redis == nil {
		readiness.Redis = "not configured"
	}
	return readiness
}
