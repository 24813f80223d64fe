// Package diner holds customers' accounts. An account is a WeChat identity, a phone number with a
// password, or a guest at a table. Phone numbers are unverified, so one never links two accounts.
package diner

import (
	"context"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/text"
)

// Refusals about diners.
var (
	ErrNotFound    = errs.New(errs.NotFound, "diner.not_found", "顾客不存在", "There is no such diner.")
	ErrBadCode     = errs.New(errs.Unauthenticated, "diner.login_failed", "登录失败", "The login failed. Try again.")
	ErrLoginDown   = errs.New(errs.Unavailable, "diner.login_unavailable", "微信登录暂时不可用，请稍后再试", "WeChat login is unavailable. Try again.")
	ErrNoCodeLogin = errs.New(errs.Invalid, "diner.no_code_login", "本店未开通微信登录，请用手机号登录", "This shop has no WeChat login. Use a phone number.").At("code")
	ErrPhoneTaken  = errs.New(errs.Conflict, "diner.phone_taken", "该手机号已注册，请直接登录", "That phone number is registered. Log in instead.").At("phone")
	ErrNoPassword  = errs.New(errs.Conflict, "diner.no_password", "该账号不使用密码登录", "This account does not use a password.")
	ErrBlocked     = errs.New(errs.Forbidden, "diner.blocked", "该账号暂时无法下单，请联系商家", "This account cannot order. Please contact the shop.")
)

// Identifier turns a mini-program's login code into the diner's lasting openid.
// It returns ErrBadCode for a code that the provider refuses, and ErrLoginDown for any other failure.
type Identifier interface {
	OpenID(ctx context.Context, code string) (string, error)
}

// Diner is a customer.
type Diner struct {
	ID         int64         `db:"id" json:"id"`
	Name       string        `db:"name" json:"name"`
	Phone      *text.Phone   `db:"phone" json:"phone" doc:"Set for an account that logs in by password"`
	Guest      bool          `db:"guest" json:"guest"`
	Blocked    bool          `db:"blocked" json:"blocked"`
	CreateTime clock.Instant `db:"create_time" json:"createTime"`

	OpenID       *string `db:"openid" json:"-"`
	PasswordHash string  `db:"password_hash" json:"-"`
	Generation   int64   `db:"generation" json:"-"`
}

// Credentials log in by code, or by phone number and password.
type Credentials struct {
	Code     string      `json:"code" validate:"max=256" doc:"From wx.login. In the demo, any text" example:"alice"`
	Phone    text.Phone  `json:"phone" validate:"max=32"`
	Password text.Secret `json:"password" validate:"max=72"`
}

// Registration opens an account by phone number.
type Registration struct {
	Phone    text.Phone  `json:"phone" validate:"required,phone" example:"13800138000"`
	Password text.Secret `json:"password" validate:"required,password" example:"noodles-4-me"`
	Name     string      `json:"name" validate:"max=32"`
}

// Query filters the list of diners.
type Query struct {
	page.Request
	ID      int64      `query:"id"`
	Name    string     `query:"name" validate:"max=64"`
	Phone   text.Phone `query:"phone" validate:"max=32"`
	Blocked *bool      `query:"blocked"`
}

// Login is a diner with the token of a new session.
type Login struct {
	Diner Diner
	Token string
}

// joinedDay counts the accounts opened on a business day, guests aside.
type joinedDay struct {
	Day    clock.Day `db:"business_day"`
	Joined int       `db:"joined"`
}

var (
	diners     = db.NewTable[Diner]("diners", ErrNotFound)
	joinedDays = db.NewTable[joinedDay]("diner_days", nil)
)
