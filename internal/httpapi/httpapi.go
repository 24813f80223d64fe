// Package httpapi is the Gin application: the admin and user route groups, the socket and the pages.
package httpapi

import (
	"context"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"kaifan/api"
	"kaifan/internal/httpapi/admin"
	"kaifan/internal/httpapi/hub"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/notify"
	"kaifan/internal/httpapi/pages"
	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/httpapi/user"
	"kaifan/internal/image"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/ratelimit"
	"kaifan/internal/platform/wire"
	webadmin "kaifan/web-admin"
	webminiapp "kaifan/web-miniapp"
)

// Prefixes say where each side's routes are mounted.
var Prefixes = map[actor.Kind]string{actor.Staff: "/admin", actor.Diner: "/user"}

// stockPrefix is where sky-take-out's console looks for the admin routes.
const stockPrefix = "/api"

const socketPattern = "/ws/:sid"

var errNoRoute = errs.New(errs.NotFound, "request.no_route", "接口不存在", "There is no such route.")

// Readiness is what /readyz says. Redis being down does not make a node unready.
type Readiness struct {
	Ready bool   `json:"ready"`
	SQL   string `json:"sql"`
	Redis string `json:"redis"`
}

// Config is what the HTTP layer is built from.
type Config struct {
	Services *services.Set
	Hub      *hub.Hub
	Codec    *wire.Codec
	Log      *slog.Logger

	Limiter        ratelimit.Limiter
	Limits         middleware.Limits
	MaxRequests    int
	DeviceKey      []byte
	TrustedProxies []netip.Prefix
	Readiness      func(context.Context) Readiness
	// Meter may be nil.
	Meter middleware.Meter
}

// Routes returns the declarations of every API route. They describe; they cannot be called.
func Routes() []*route.Route {
	return append(admin.Routes(&services.Set{}, nil), user.Routes(&services.Set{}, nil)...)
}

type server struct {
	Config
	engine *gin.Engine
	quiet  map[string]bool
}

// New returns the handler of everything that a node serves.
func New(config Config) (http.Handler, error) {
	gin.SetMode(gin.ReleaseMode)
	s := &server{Config: config, engine: gin.New(), quiet: map[string]bool{}}
	s.engine.RedirectTrailingSlash = false
	var proxies []string
	for _, proxy := range config.TrustedProxies {
		proxies = append(proxies, proxy.String())
	}
	if err := s.engine.SetTrustedProxies(proxies); err != nil {
		return nil, err
	}
	s.engine.Use(middleware.Observe(s.Log, func(pattern string) bool { return s.quiet[pattern] }), middleware.HintAtProxy(s.Log, s.TrustedProxies))
	s.engine.Use(middleware.Shed(s.MaxRequests, neverShed))
	s.mountAPI()
	return s, s.mountPages()
}

// neverShed picks out sockets, which have limits of their own, and the checks: a busy node is not a dead one.
func neverShed(pattern string) bool {
	return pattern == socketPattern || pattern == "/healthz" || pattern == "/readyz"
}

// ServeHTTP drops a trailing slash without redirecting, which a mini-program would not follow with its method.
func (s *server) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if path := request.URL.Path; path != "/" && path != "/m/" {
		request.URL.Path = strings.TrimSuffix(path, "/")
	}
	s.engine.ServeHTTP(w, request)
}

func (s *server) mountAPI() {
	attempts := &middleware.Attempts{Limiter: s.Limiter, Rule: s.Limits[middleware.LimitPassword], Key: s.DeviceKey}
	staffJWT, dinerJWT := middleware.JWT(actor.Staff, s.Services.StaffSessions), middleware.JWT(actor.Diner, s.Services.DinerSessions)

	adminGroup, stockGroup := s.engine.Group(Prefixes[actor.Staff], staffJWT), s.engine.Group(stockPrefix, staffJWT)
	for _, r := range admin.Routes(s.Services, attempts) {
		s.mount(adminGroup, r)
		s.mount(stockGroup, r, reply.Soften(r.StockShows...))
	}
	userGroup := s.engine.Group(Prefixes[actor.Diner], dinerJWT)
	for _, r := range user.Routes(s.Services, attempts) {
		s.mount(userGroup, r)
	}
	s.engine.GET(socketPattern, s.Hub.Serve)
	notify.Mount(s.measured(&s.engine.RouterGroup, http.MethodPost, "/notify/*"), s.Services, s.Log)
}

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

func (s *server) mount(group *gin.RouterGroup, r *route.Route, chain ...gin.HandlerFunc) {
	if !r.Open {
		chain = append(chain, middleware.Require(r))
	}
	if r.Screen != nil {
		chain = append(chain, r.Screen)
	}
	if r.Limit != "" {
		chain = append(chain, middleware.Limit(s.Limiter, s.Limits, r.Limit))
	}
	pattern := pathParameter.ReplaceAllString(r.Path, ":$1")
	s.quiet[group.BasePath()+pattern] = r.Quiet
	s.measured(group, r.Method, group.BasePath()+pattern).Handle(r.Method, pattern, append(chain, r.Handler(s.Codec))...)
}

// measured returns a group like the given one whose requests are measured as those of one route,
// and hurried if they have no token.
func (s *server) measured(group *gin.RouterGroup, method, pattern string) *gin.RouterGroup {
	within := group.Group("", middleware.HurryStrangers)
	within.Handlers = append(middleware.Measure(s.Meter, method, pattern), within.Handlers...)
	return within
}

// page serves something that is fetched often and is not worth a line in the log.
func (s *server) page(pattern string, handler gin.HandlerFunc) {
	s.quiet[pattern] = true
	s.measured(&s.engine.RouterGroup, http.MethodGet, pattern).Match([]string{http.MethodGet, http.MethodHead}, pattern, handler)
}

func (s *server) mountPages() error {
	s.page("/healthz", func(c *gin.Context) { reply.JSON(c, http.StatusOK, []byte(`{"alive":true}`)) })
	s.page("/readyz", func(c *gin.Context) {
		readiness, status := s.Readiness(c.Request.Context()), http.StatusOK
		if !readiness.Ready {
			status = http.StatusServiceUnavailable
		}
		c.Header("Cache-Control", "no-store")
		c.JSON(status, readiness)
	})
	s.page(image.Path+":name", pages.Pictures(s.Services.Images))

	document := sync.OnceValue(func() *cache.Entry { return cache.NewEntry(api.OpenAPI) })
	s.page("/openapi.json", func(c *gin.Context) { reply.Entry(c, "application/json; charset=utf-8", "no-cache", document()) })
	s.page("/swagger", func(c *gin.Context) { c.Redirect(http.StatusFound, "/swagger/index.html") })
	s.page("/swagger/*file", pages.Swagger())

	consoleFiles, err := fs.Sub(webadmin.Dist, "dist/app")
	if err != nil {
		return err
	}
	dinerFiles, err := fs.Sub(webminiapp.Dist, "dist/app")
	console, dinerApp := pages.NewApp(consoleFiles, "merchant console"), pages.NewApp(dinerFiles, "diner app")
	s.page("/m", func(c *gin.Context) {
		c.Redirect(http.StatusFound, (&url.URL{Path: "/m/", RawQuery: c.Request.URL.RawQuery}).String())
	})
	s.quiet[""] = true
	s.engine.NoRoute(append(middleware.Measure(s.Meter, "ANY", "/*"), middleware.HurryStrangers, func(c *gin.Context) {
		app, path := console, c.Request.URL.Path
		if within, ok := strings.CutPrefix(path, "/m/"); ok {
			app, path = dinerApp, within
		}
		if !app.Serve(c, path) {
			reply.Fail(c, errNoRoute)
		}
	})...)
	return err
}
