// Package route declares each operation once, with typed input and output. The router, the access
// checks, the OpenAPI file and the tests are all driven by these declarations.
package route

import (
	"context"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"kaifan/internal/httpapi/reply"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/wire"
)

// Route is one operation. Unless it is Open it needs a token of its Side, and for staff its Role.
type Route struct {
	Method string
	// Path is below the side's prefix, with parameters in braces.
	Path    string
	Summary string
	Tag     string

	Side actor.Kind
	Open bool
	Role actor.Role
	// Limit names the rate limit, if there is one.
	Limit string
	// Screen runs after the token check and before the limiter.
	Screen gin.HandlerFunc
	Errors []*errs.Error

	// CacheControl lets caches keep a successful reply. Without it they may not.
	CacheControl string
	// Quiet keeps a very frequent route out of the log unless it fails on our side.
	Quiet bool
	// Usual, if set, is an output so common that it is encoded only once. It holds no time or picture.
	Usual any
	// StockShows lists the failures whose message sky-take-out's console shows, given HTTP 200.
	StockShows []errs.Kind

	In, Out reflect.Type
	Inputs  *Inputs
	call    func(c *gin.Context, codec *wire.Codec) (any, error)
}

// Option sets something on a route, or on all the routes of a group.
type Option func(*Route)

// Open lets anyone call the route.
func Open(r *Route) { r.Open = true }

// Quiet sets Route.Quiet.
func Quiet(r *Route) { r.Quiet = true }

// Tag files the route under a heading in the documentation.
func Tag(tag string) Option { return func(r *Route) { r.Tag = tag } }

// Role sets the least role that may call the route.
func Role(role actor.Role) Option { return func(r *Route) { r.Role = role } }

// Limit names the route's rate limit.
func Limit(name string) Option { return func(r *Route) { r.Limit = name } }

// Screen sets Route.Screen.
func Screen(screen gin.HandlerFunc) Option { return func(r *Route) { r.Screen = screen } }

// Usually sets Route.Usual.
func Usually[Out comparable](out Out) Option { return func(r *Route) { r.Usual = out } }

// Cached sets Route.CacheControl.
func Cached(cacheControl string) Option { return func(r *Route) { r.CacheControl = cacheControl } }

// StockShows sets Route.StockShows.
func StockShows(kinds ...errs.Kind) Option { return func(r *Route) { r.StockShows = kinds } }

// Fails documents refusals beyond those that any route may give.
func Fails(refusals ...*errs.Error) Option {
	return func(r *Route) { r.Errors = slices.Concat(r.Errors, refusals) }
}

// Group declares routes that share options.
type Group struct {
	routes  *[]*Route
	options []Option
}

// NewGroup starts one side's routes. A staff route is for owners until it says otherwise.
func NewGroup(side actor.Kind, options ...Option) Group {
	return Group{routes: new([]*Route)}.With(func(r *Route) { r.Side, r.Role = side, actor.Owner }).With(options...)
}

// With returns a group that declares into the same list, with more options.
func (g Group) With(options ...Option) Group {
	return Group{g.routes, slices.Concat(g.options, options)}
}

// Routes returns everything declared so far.
func (g Group) Routes() []*Route { return *g.routes }

// None is the input of a route that takes nothing, and the output of one whose data is null.
type None struct{}

// Query declares an operation, such as "GET /dish/{id}", that returns data. The tags path, query,
// header, form and json on In's fields say where each comes from, and validate what it must be.
func Query[In, Out any](g Group, operation, summary string, handle func(context.Context, In) (Out, error), options ...Option) {
	r := &Route{Summary: summary, In: reflect.TypeFor[In](), Out: reflect.TypeFor[Out]()}
	r.Method, r.Path, _ = strings.Cut(operation, " ")
	r.Inputs = inputsOf(r.In)
	r.call = func(c *gin.Context, codec *wire.Codec) (any, error) {
		var in In
		if err := r.Inputs.bind(c, codec, &in); err != nil {
			return nil, err
		}
		return handle(c.Request.Context(), in)
	}
	for _, option := range slices.Concat(g.options, options) {
		option(r)
	}
	*g.routes = append(*g.routes, r)
}

// Command declares an operation whose data is null.
func Command[In any](g Group, operation, summary string, handle func(context.Context, In) error, options ...Option) {
	Query(g, operation, summary, func(ctx context.Context, in In) (None, error) { return None{}, handle(ctx, in) }, options...)
}

// Read declares an operation that takes nothing and returns data.
func Read[Out any](g Group, operation, summary string, handle func(context.Context) (Out, error), options ...Option) {
	Query(g, operation, summary, func(ctx context.Context, _ None) (Out, error) { return handle(ctx) }, options...)
}

// Created is the reply to any create.
type Created struct {
	ID int64 `json:"id"`
}

// Create declares an operation that returns the id of something new.
func Create[In any](g Group, operation, summary string, handle func(context.Context, In) (int64, error), options ...Option) {
	Query(g, operation, summary, func(ctx context.Context, in In) (Created, error) {
		id, err := handle(ctx, in)
		return Created{id}, err
	}, options...)
}

// PathID is the input of a route with {id} in its path and nothing else.
type PathID struct {
	ID int64 `path:"id" example:"1"`
}

// QueryByID declares a Query whose only input is {id}.
func QueryByID[Out any](g Group, operation, summary string, handle func(context.Context, int64) (Out, error), options ...Option) {
	Query(g, operation, summary, func(ctx context.Context, in PathID) (Out, error) { return handle(ctx, in.ID) }, options...)
}

// CommandByID declares a Command whose only input is {id}.
func CommandByID(g Group, operation, summary string, handle func(context.Context, int64) error, options ...Option) {
	Command(g, operation, summary, func(ctx context.Context, in PathID) error { return handle(ctx, in.ID) }, options...)
}

// QueryID is the input of a route that takes ?id=.
type QueryID struct {
	ID int64 `query:"id" validate:"required" example:"1"`
}

// BodyID is the input of a route that takes {"id": …}.
type BodyID struct {
	ID int64 `json:"id" validate:"required" example:"1"`
}

// Encoded is an output that is already in its envelope.
type Encoded interface {
	Encoded() *cache.Entry
	Data() any
}

// Handler runs the operation and writes its reply.
func (r *Route) Handler(codec *wire.Codec) gin.HandlerFunc {
	usual, usualErr := codec.Success(r.Usual)
	return func(c *gin.Context) {
		out, err := r.call(c, codec)
		switch {
		case err != nil:
		case out == r.Usual && usualErr == nil:
			reply.JSON(c, http.StatusOK, usual)
		default:
			err = r.write(c, codec, out)
		}
		if err != nil {
			reply.Fail(c, err)
		}
	}
}

func (r *Route) write(c *gin.Context, codec *wire.Codec, out any) error {
	switch out := out.(type) {
	case None:
		reply.JSON(c, http.StatusOK, wire.NoData.Body)
	case reply.File:
		reply.Download(c, out)
	case reply.Stream:
		reply.Send(c, out)
	case Encoded:
		reply.Entry(c, "application/json; charset=utf-8", r.CacheControl, out.Encoded())
	default:
		body, err := codec.Success(out)
		if err != nil {
			return err
		}
		if r.CacheControl != "" {
			reply.Entry(c, "application/json; charset=utf-8", r.CacheControl, cache.NewEntry(body))
			return nil
		}
		reply.JSON(c, http.StatusOK, body)
	}
	return nil
}
