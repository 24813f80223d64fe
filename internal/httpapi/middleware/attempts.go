package middleware

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/ratelimit"
)

// ErrTooManyTries refuses a password attempt that follows too many failures.
var ErrTooManyTries = errs.New(errs.TooMany, "auth.too_many_tries", "密码错误次数过多，请稍后再试", "Too many wrong passwords. Wait a moment and try again.")

const (
	deviceCookie = "kaifan_device"
	// An account that sees this many times one address's allowance is being guessed at from many.
	underAttack = 3
)

// Attempts throttles password guessing by account without letting a stranger lock its owner out.
// Each address has its own allowance, which shrinks but never to nothing when the account is under
// attack. A browser that has logged in before has an allowance of its own, even on the stranger's Wi-Fi.
type Attempts struct {
	Limiter ratelimit.Limiter
	Rule    ratelimit.Rule
	// Key signs the cookie that marks a known browser.
	Key []byte
}

// Try runs a check of account's password, unless the client has failed too often.
func (a *Attempts) Try(c *gin.Context, account string, verify func() error) error {
	mac := hmac.New(sha256.New, a.Key)
	mac.Write([]byte(account))
	sum := mac.Sum(nil)
	// The account's name stays out of Redis, as people mistype passwords into it.
	prefix, mark := LimitPassword+":"+hex.EncodeToString(sum[:12]), hex.EncodeToString(sum[12:])
	ctx, rule, key := c.Request.Context(), a.Rule, prefix+":known"
	if presented, _ := c.Cookie(deviceCookie); !hmac.Equal([]byte(presented), []byte(mark)) {
		key = prefix + ":" + Network(c)
		if !a.Limiter.Allow(ctx, prefix, ratelimit.Rule{Count: underAttack * rule.Count, Window: rule.Window}).Allowed {
			rule.Count = max(1, rule.Count/5)
		}
	}
	if decision := a.Limiter.Allow(ctx, key, rule); !decision.Allowed {
		return ErrTooManyTries.After(max(decision.RetryAfter, time.Second))
	}
	if err := verify(); err != nil {
		return err
	}
	a.Limiter.Reset(ctx, key)
	a.Limiter.Reset(ctx, prefix) // Or a busy account's own logins would pass for an attack.
	http.SetCookie(c.Writer, &http.Cookie{
		Name: deviceCookie, Value: mark, Path: c.Request.URL.Path, MaxAge: 365 * 24 * 60 * 60, HttpOnly: true, SameSite: http.SameSiteStrictMode,
	})
	return nil
}
