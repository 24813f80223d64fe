package admin

import (
	"context"
	"strconv"

	"github.com/gin-gonic/gin"

	"kaifan/internal/diner"
	"kaifan/internal/employee"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/password"
	"kaifan/internal/platform/toggle"
)

type login struct {
	employee.Credentials
	Exchange *gin.Context `json:"-"`
}

type passwordChange struct {
	password.Change
	Exchange *gin.Context `json:"-"`
}

func loginRoutes(g route.Group, s *services.Set, attempts *middleware.Attempts) {
	route.Query(g, "POST /employee/login", "Log in", func(ctx context.Context, in login) (out employee.Login, err error) {
		err = attempts.Try(in.Exchange, "staff:"+string(in.Username), func() error {
			out, err = s.Employees.Login(ctx, in.Credentials)
			return err
		})
		return out, err
	}, route.Open, route.Limit(middleware.LimitLogin), route.StockShows(errs.Unauthenticated, errs.Invalid),
		route.Fails(password.ErrBadLogin, employee.ErrLocked, employee.ErrPasswordExpired, middleware.ErrTooManyTries))
	route.Read(g, "POST /employee/refresh", "Renew the token for another seven days", func(ctx context.Context) (employee.Login, error) {
		return s.Employees.Renew(ctx, middleware.Session(ctx))
	})
	route.Command(g, "PUT /employee/editPassword", "Change one's own password, which ends all one's sessions",
		func(ctx context.Context, in passwordChange) error {
			return attempts.Try(in.Exchange, "staff#"+strconv.FormatInt(actor.From(ctx).ID, 10), func() error {
				return s.Employees.ChangePassword(ctx, in.Change)
			})
		}, route.Fails(password.ErrWrongOld, middleware.ErrTooManyTries))
	middleware.SessionRoutes(g, "POST /employee/logout", s.StaffSessions, stockNeedsStatus)
}

// statusOfOne is the input of a switch for one row.
type statusOfOne struct {
	Status toggle.Status `path:"status" validate:"enum"`
	route.QueryID
}

func staffRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /employee/page", "List staff", s.Employees.Page, stockNeedsStatus)
	route.Query(g, "POST /employee", "Add an employee, who gets a one-time password", s.Employees.Create, route.Fails(errs.ErrNameTaken))
	g = g.With(route.Fails(employee.ErrNotFound))
	route.QueryByID(g, "GET /employee/{id}", "Read an employee", s.Employees.Get)
	route.Command(g, "PUT /employee", "Change an employee", s.Employees.Update, route.Fails(errs.ErrNameTaken, employee.ErrLastOwner))
	route.Command(g, "POST /employee/status/{status}", "Enable or disable an employee", func(ctx context.Context, in statusOfOne) error {
		return s.Employees.SetStatus(ctx, in.ID, in.Status)
	}, stockNeedsStatus, route.Fails(employee.ErrLastOwner))
	route.QueryByID(g, "POST /employee/resetPassword/{id}", "Give an employee a new one-time password", s.Employees.ResetPassword)
}

type blocking struct {
	ID      int64 `json:"id" validate:"required"`
	Blocked *bool `json:"blocked" validate:"required" example:"true"`
}

func dinerRoutes(g route.Group, s *services.Set) {
	route.Query(g, "GET /audit/page", "Read the audit trail", s.Trail.Page)
	route.Query(g, "GET /diner/page", "List diners", s.Diners.Page)
	g = g.With(route.Fails(diner.ErrNotFound))
	route.Command(g, "PUT /diner/block", "Stop a diner from ordering, or let them again", func(ctx context.Context, in blocking) error {
		return s.Diners.SetBlocked(ctx, in.ID, *in.Blocked)
	})
	route.QueryByID(g, "POST /diner/resetPassword/{id}", "Give a diner a new password", s.Diners.ResetPassword,
		route.Role(actor.Owner), route.Fails(diner.ErrNoPassword))
}
