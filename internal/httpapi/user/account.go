package user

import (
	"context"
	"strconv"

	"github.com/gin-gonic/gin"

	"kaifan/internal/address"
	"kaifan/internal/diner"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/password"
	"kaifan/internal/shop"
)

// shopID is the id that clients made for chains expect. An installation is one shop.
const shopID = 1

type login struct {
	diner.Credentials
	Exchange *gin.Context `json:"-"`
}

type passwordChange struct {
	password.Change
	Exchange *gin.Context `json:"-"`
}

type scan struct {
	TableCode string `json:"tableCode" validate:"required,max=64"`
}

type session struct {
	ID     int64  `json:"id"`
	OpenID string `json:"openid" doc:"Empty unless the diner logged in by code"`
	Token  string `json:"token" doc:"Send it in the authentication header"`
	Guest  bool   `json:"guest"`

	ShopID      int64     `json:"shopId"`
	ShopName    string    `json:"shopName"`
	ShopAddress string    `json:"shopAddress"`
	DeliveryFee money.Fen `json:"deliveryFee"`
}

// withSession turns a way of logging in into a handler whose reply also describes the shop.
func withSession[In any](s *services.Set, start func(context.Context, In, *shop.Shop) (diner.Login, error)) func(context.Context, In) (session, error) {
	return func(ctx context.Context, in In) (session, error) {
		rules, err := s.Shop.Get(ctx)
		if err != nil {
			return session{}, err
		}
		started, err := start(ctx, in, rules)
		out := session{
			ID: started.Diner.ID, Token: started.Token, Guest: started.Diner.Guest,
			ShopID: shopID, ShopName: rules.Name, ShopAddress: rules.Address, DeliveryFee: rules.DeliveryFee,
		}
		if started.Diner.OpenID != nil {
			out.OpenID = *started.Diner.OpenID
		}
		return out, err
	}
}

func accountRoutes(g route.Group, s *services.Set, attempts *middleware.Attempts) {
	route.Query(g, "POST /user/login", "Log in by WeChat code, or by phone number and password",
		withSession(s, func(ctx context.Context, in login, _ *shop.Shop) (out diner.Login, err error) {
			if in.Phone == "" {
				return s.Diners.Login(ctx, in.Credentials)
			}
			err = attempts.Try(in.Exchange, "diner:"+string(in.Phone), func() error {
				out, err = s.Diners.Login(ctx, in.Credentials)
				return err
			})
			return out, err
		}), route.Open, route.Limit(middleware.LimitLogin),
		route.Fails(diner.ErrBadCode, diner.ErrLoginDown, diner.ErrNoCodeLogin, password.ErrBadLogin, middleware.ErrTooManyTries))
	signUp := g.With(route.Open, route.Limit(middleware.LimitSignUp))
	route.Query(signUp, "POST /user/register", "Open an account by phone number, and log in",
		withSession(s, func(ctx context.Context, in diner.Registration, _ *shop.Shop) (diner.Login, error) {
			return s.Diners.Register(ctx, in)
		}), route.Fails(diner.ErrPhoneTaken))
	route.Query(signUp, "POST /user/guest", "Log in as a guest with a table's code",
		withSession(s, func(ctx context.Context, in scan, rules *shop.Shop) (diner.Login, error) {
			if _, err := rules.TableByCode(in.TableCode); err != nil {
				return diner.Login{}, err
			}
			return s.Diners.AdmitGuest(ctx)
		}), route.Fails(shop.ErrNoTable))
	route.Read(g, "GET /user/me", "Read one's own account", func(ctx context.Context) (diner.Diner, error) {
		return s.Diners.Get(ctx, actor.From(ctx).ID)
	})
	route.Command(g, "PUT /user/password", "Change one's own password, which ends all one's sessions", func(ctx context.Context, in passwordChange) error {
		return attempts.Try(in.Exchange, "diner#"+strconv.FormatInt(actor.From(ctx).ID, 10), func() error {
			return s.Diners.ChangePassword(ctx, in.Change)
		})
	}, route.Fails(password.ErrWrongOld, middleware.ErrTooManyTries))
	middleware.SessionRoutes(g, "POST /user/logout", s.DinerSessions)
}

func addressRoutes(g route.Group, s *services.Set) {
	route.Read(g, "GET /addressBook/list", "List one's addresses", s.Addresses.List)
	route.Read(g, "GET /addressBook/default", "Read the default address", s.Addresses.Default, route.Fails(address.ErrNoDefault))
	route.Create(g, "POST /addressBook", "Add an address", s.Addresses.Create, route.Fails(address.ErrTooMany))
	g = g.With(route.Fails(address.ErrNotFound))
	route.QueryByID(g, "GET /addressBook/{id}", "Read an address", s.Addresses.Get)
	route.Command(g, "PUT /addressBook", "Change an address", s.Addresses.Update)
	route.Command(g, "PUT /addressBook/default", "Make an address the default", func(ctx context.Context, in route.BodyID) error {
		return s.Addresses.MakeDefault(ctx, in.ID)
	})
	route.Command(g, "DELETE /addressBook", "Delete an address", func(ctx context.Context, in route.QueryID) error {
		return s.Addresses.Delete(ctx, in.ID)
	})
}
