package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"kaifan/internal/app"
	"kaifan/internal/demo"
	"kaifan/internal/employee"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/text"
	"kaifan/internal/wechat"
)

type nodeFlags struct {
	storageFlags
	Listen        string        `default:"127.0.0.1:8080" help:"Address to listen on."`
	Redis         string        `placeholder:"URL" help:"Redis 7 server or Cluster, for several nodes: redis://host:6379."`
	TrustedProxy  []string      `placeholder:"CIDR" help:"Proxies whose forwarded addresses are believed."`
	PublicURL     string        `placeholder:"URL" help:"Where diners reach the shop, such as https://shop.example.com."`
	PayWithin     time.Duration `default:"15m" help:"How long an order may stay unpaid."`
	Limit         []string      `placeholder:"NAME=COUNT/WINDOW" help:"Change a rate limit, such as menu=1200/1m."`
	MaxRequests   int           `default:"8192" placeholder:"N" help:"Requests in hand beyond which more are refused with 503."`
	MetricsListen string        `placeholder:"ADDRESS" help:"Serve Prometheus metrics at /metrics on this address, such as 127.0.0.1:9464. They need no login."`
	LogLevel      slog.Level    `default:"info" help:"debug, info, warn or error."`
}

func (f *nodeFlags) config(demo bool) (config app.Config, err error) {
	config = app.Config{
		Redis: f.Redis, PayWithin: f.PayWithin, Limits: middleware.DefaultLimits(), Demo: demo, Metrics: f.MetricsListen != "", Clock: clock.System{},
		Log: slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: f.LogLevel})),
	}
	if config.Storage, err = f.storage(demo); err != nil {
		return config, err
	}
	if f.PayWithin < time.Second || f.PayWithin > 24*time.Hour {
		return config, errors.New("--pay-within must be from 1s to 24h")
	}
	if config.MaxRequests = f.MaxRequests; f.MaxRequests < 1 {
		return config, errors.New("--max-requests must be at least 1")
	}
	for _, setting := range f.Limit {
		if err := config.Limits.Set(setting); err != nil {
			return config, err
		}
	}
	if config.PublicURL, err = parsePublicURL(f.PublicURL); err != nil {
		return config, err
	}
	config.TrustedProxies, err = parseProxies(f.TrustedProxy)
	return config, err
}

func parsePublicURL(typed string) (string, error) {
	if typed = strings.TrimRight(strings.TrimSpace(typed), "/"); typed == "" {
		return "", nil
	}
	parsed, err := url.Parse(typed)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || !strings.EqualFold(typed, parsed.Scheme+"://"+parsed.Host) {
		return "", errors.New("--public-url must be a scheme and a host with no path, such as https://shop.example.com")
	}
	return strings.ToLower(typed), nil
}

func parseProxies(typed []string) ([]netip.Prefix, error) {
	proxies := make([]netip.Prefix, len(typed))
	for i, one := range typed {
		one = strings.TrimSpace(one)
		if address, err := netip.ParseAddr(one); err == nil {
			one = fmt.Sprintf("%s/%d", address, address.BitLen())
		}
		var err error
		if proxies[i], err = netip.ParsePrefix(one); err != nil {
			return nil, fmt.Errorf("--trusted-proxy %q is not an address or a CIDR range", one)
		}
	}
	return proxies, nil
}

func (f *nodeFlags) listen(ctx context.Context) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w (choose another address with --listen)", err)
	}
	return listener, nil
}

// run serves until a signal comes. The ports are taken first, so a clash is found before anything is made.
func (f *nodeFlags) run(ctx context.Context, config app.Config) (err error) {
	listener, err := f.listen(ctx)
	if err != nil {
		return err
	}
	metricsListener, err := f.listenForMetrics(ctx)
	if err != nil {
		return err
	}
	slog.SetDefault(config.Log)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200) // The heap is small, and collecting it half as often is worth the memory.
	}
	node, err := app.New(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, node.Close()) }()
	base := cmp.Or(config.PublicURL, "http://"+listener.Addr().String())
	fmt.Printf("Kaifan is running.\n  Console    %[1]s/\n  Diner app  %[1]s/m/\n  API        %[1]s/swagger/index.html\n  Data       %s\n", base, describe(config.Storage))
	if metricsListener != nil {
		stop := serveMetrics(metricsListener, node.Metrics())
		defer func() { err = errors.Join(err, stop()) }()
		fmt.Printf("  Metrics    http://%s/metrics\n", metricsListener.Addr())
	}
	if config.Demo {
		fmt.Printf("This is a demo: logins and payments are pretend. Log in as %s / %s\n", employee.FirstOwner, demo.OwnerPassword)
	} else if node.IssuedPassword != "" {
		fmt.Printf("Log in as %s with this one-time password: %s\n", employee.FirstOwner, node.IssuedPassword)
	}
	debug.FreeOSMemory() // What starting took.
	return node.Serve(ctx, listener)
}

type serveCommand struct {
	nodeFlags
}

func (c *serveCommand) Run(ctx context.Context) error {
	config, err := c.config(false)
	if err != nil {
		return err
	}
	config.OwnerPassword = text.Secret(os.Getenv("KAIFAN_ADMIN_PASSWORD"))
	if config.WeChat, err = wechat.Load(os.Environ(), config.PublicURL); err != nil {
		return err
	}
	return c.run(ctx, config)
}

type demoCommand struct {
	nodeFlags
	History     int  `default:"2400" placeholder:"N" help:"Past orders of a new demo."`
	Days        int  `default:"30" placeholder:"N" help:"Days over which they are spread."`
	Dishes      int  `placeholder:"N" help:"Make a new demo's menu up to this many dishes."`
	AllowRemote bool `help:"Let the demo listen beyond loopback, though its password is public."`
}

func (c *demoCommand) Run(ctx context.Context) error {
	config, err := c.config(true)
	if err != nil {
		return err
	}
	switch {
	case c.History < 0 || c.History > 10_000_000:
		return errors.New("--history must be from 0 to 10000000")
	case c.Days < 30 || c.Days > 3650:
		return errors.New("--days must be from 30 to 3650")
	case c.Dishes < 0 || c.Dishes > 2000:
		return errors.New("--dishes must be from 0 to 2000")
	}
	config.Sample, config.History, config.Days, config.Dishes = true, c.History, c.Days, c.Dishes
	address, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err == nil && !address.IP.IsLoopback() && !c.AllowRemote {
		return fmt.Errorf("the demo's password is public, so it listens on %s only with --allow-remote", c.Listen)
	}
	return c.run(ctx, config)
}
