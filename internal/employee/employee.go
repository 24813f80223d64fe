// Package employee holds staff accounts, their roles and their logins.
package employee

import (
	"strings"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
)

// FirstOwner is the username of a new shop's only account.
const FirstOwner = "admin"

// oneTimeLife is how long an issued password works if it is not replaced.
const oneTimeLife = 7 * 24 * time.Hour

// Refusals about staff.
var (
	ErrNotFound        = errs.New(errs.NotFound, "employee.not_found", "员工不存在", "There is no such employee.")
	ErrLocked          = errs.New(errs.Unauthenticated, "employee.locked", "账号被锁定", "This account is disabled.")
	ErrPasswordExpired = errs.New(errs.Unauthenticated, "employee.password_expired", "一次性密码已过期，请让店主重置", "The one-time password has expired. Ask the owner to reset it.")
	ErrLastOwner       = errs.New(errs.Conflict, "employee.last_owner", "至少要保留一位可用的店主", "The shop must keep one enabled owner.")
)

// Employee is a member of staff.
type Employee struct {
	ID       int64         `db:"id" json:"id"`
	Username text.Code     `db:"username" json:"username"`
	Name     string        `db:"name" json:"name"`
	Phone    text.Phone    `db:"phone" json:"phone"`
	Sex      string        `db:"sex" json:"sex" doc:"1 male, 0 female"`
	IDNumber IDNumber      `db:"id_number" json:"idNumber"`
	Role     actor.Role    `db:"role" json:"role"`
	Status   toggle.Status `db:"status" json:"status"`
	Password mask          `json:"password" doc:"Always ****"`
	db.Stamps

	PasswordHash string `db:"password_hash" json:"-"`
	// PasswordExpires is set while the password is one that was issued, not chosen.
	PasswordExpires clock.Instant `db:"password_expires" json:"-"`
	Generation      int64         `db:"generation" json:"-"`
}

// mask is what clients get in place of a password.
type mask string

func (mask) MarshalText() ([]byte, error) { return []byte("****"), nil }

// IDNumber is the number on an identity card.
type IDNumber string

// UnmarshalText drops spaces and folds width, and the case of the check character.
func (n *IDNumber) UnmarshalText(typed []byte) error {
	*n = IDNumber(strings.ToUpper(strings.ReplaceAll(text.Narrow(string(typed)), " ", "")))
	return nil
}

// Input is what an owner may write. On update an absent field is left unchanged.
type Input struct {
	ID       int64       `json:"id" doc:"Needed to update"`
	Username *text.Code  `json:"username" validate:"omitnil,username" doc:"Needed to create" example:"xiaowang"`
	Name     *string     `json:"name" validate:"omitnil,min=1,max=32" doc:"Needed to create" example:"小王"`
	Phone    *text.Phone `json:"phone" validate:"omitnil,phone" example:"13800138000"`
	Sex      *string     `json:"sex" validate:"omitzero,oneof=0 1"`
	IDNumber *IDNumber   `json:"idNumber" validate:"omitnil,idnumber"`
	Role     *actor.Role `json:"role" validate:"omitnil,enum" doc:"A new employee is a clerk unless this is given"`
}

// Query filters the staff list.
type Query struct {
	page.Request
	Name string `query:"name" validate:"max=64"`
}

// Credentials are what the login form sends.
type Credentials struct {
	Username text.Code   `json:"username" validate:"required,max=64" example:"admin"`
	Password text.Secret `json:"password" validate:"required,max=72" example:"123456"`
}

// Login is the reply to a login.
type Login struct {
	ID                 int64      `json:"id"`
	Username           text.Code  `json:"userName"`
	Name               string     `json:"name"`
	Token              string     `json:"token" doc:"Send it in the token header"`
	Role               actor.Role `json:"role"`
	MustChangePassword bool       `json:"mustChangePassword"`
}

// Created is the reply to a new account.
type Created struct {
	ID       int64       `json:"id"`
	Password text.Secret `json:"password" doc:"Shown only now. It works for seven days, to choose another"`
}

func (e *Employee) login(token string) Login {
	return Login{ID: e.ID, Username: e.Username, Name: e.Name, Token: token, Role: e.Role, MustChangePassword: e.PasswordExpires != 0}
}

var employees = db.NewTable[Employee]("employees", ErrNotFound)
