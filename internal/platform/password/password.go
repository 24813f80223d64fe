// Package password hashes passwords slowly, with a salt.
package password

import (
	"context"
	"crypto/rand"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/bcrypt"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/turns"
)

// Refusals that staff and diners share.
var (
	ErrBadLogin = errs.New(errs.Unauthenticated, "auth.bad_credentials", "账号或密码错误", "The account or password is wrong.")
	ErrWrongOld = errs.New(errs.Invalid, "auth.wrong_password", "原密码错误", "The old password is wrong.").At("oldPassword")
)

// Change is a request to replace one's own password.
type Change struct {
	OldPassword text.Secret `json:"oldPassword" validate:"required,max=72"`
	NewPassword text.Secret `json:"newPassword" validate:"required,password"`
}

// Issued carries a password that was made for someone. It is shown once.
type Issued struct {
	Password text.Secret `json:"password"`
}

// hashing is kept to half the cores, so that a flood of logins cannot stop the ordering.
var hashing = turns.New(max(1, runtime.GOMAXPROCS(0)/2), 30*time.Second)

func inTurn(ctx context.Context, work func() error) error {
	if err := hashing.Take(ctx); err != nil {
		return err
	}
	defer hashing.Release()
	return work()
}

// Hash returns what to store for a password.
func Hash(ctx context.Context, plain text.Secret) (string, error) {
	var hash []byte
	err := inTurn(ctx, func() (err error) {
		hash, err = bcrypt.GenerateFromPassword([]byte(plain), bcrypt.DefaultCost)
		return err
	})
	return string(hash), err
}

var decoy = sync.OnceValues(func() ([]byte, error) {
	return bcrypt.GenerateFromPassword([]byte(rand.Text()), bcrypt.DefaultCost)
})

// Verify returns refusal unless plain matches hash. An empty hash, for an unknown account, takes
// as long as any other.
func Verify(ctx context.Context, hash string, plain text.Secret, refusal error) error {
	return inTurn(ctx, func() (err error) {
		stored := []byte(hash)
		if hash == "" {
			if stored, err = decoy(); err != nil {
				return err
			}
		}
		if bcrypt.CompareHashAndPassword(stored, []byte(plain)) != nil {
			return refusal
		}
		return nil
	})
}

// Rehash checks the old password against hash and returns the hash of the new one.
func (c Change) Rehash(ctx context.Context, hash string) (string, error) {
	if err := Verify(ctx, hash, c.OldPassword, ErrWrongOld); err != nil {
		return "", err
	}
	return Hash(ctx, c.NewPassword)
}

// Issue makes a random password of twelve lower-case letters and digits, and its hash.
func Issue(ctx context.Context) (issued Issued, hash string, err error) {
	issued.Password = text.Secret(strings.ToLower(rand.Text()[:12]))
	hash, err = Hash(ctx, issued.Password)
	return issued, hash, err
}
