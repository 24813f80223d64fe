package middleware

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"kaifan/internal/httpapi/reply"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/ratelimit"
)

// ErrTooFast refuses a caller who is over a limit.
var ErrTooFast = errs.New(errs.TooMany, "request.too_fast", "操作太频繁了，请稍后再试", "That was a lot at once. Please wait a moment and try again.")

// The names of the rate limits.
const (
	LimitLogin    = "login"
	LimitPassword = "password"
	LimitSignUp   = "signup"
	LimitMenu     = "menu"
	LimitVisitors = "visitors"
	LimitCart     = "cart"
	LimitAccount  = "account"
	LimitOrder    = "order"
	LimitCaptcha  = "captcha"
	LimitPath     = "path"
	LimitPurchase = "purchase"
	LimitUpload   = "upload"
	LimitExport   = "export"
)

// Limits gives each named limit its rule.
type Limits map[string]ratelimit.Rule

// DefaultLimits lie above real use. Those that count by address allow for 200 diners on one Wi-Fi.
func DefaultLimits() Limits {
	perMinute := func(count int) ratelimit.Rule { return ratelimit.Rule{Count: count, Window: time.Minute} }
	return Limits{
		LimitLogin: perMinute(1200), LimitPassword: perMinute(10), LimitSignUp: {Count: 300, Window: 10 * time.Minute},
		LimitMenu: perMinute(600), LimitVisitors: perMinute(6000),
		LimitCart: perMinute(600), LimitAccount: perMinute(600), LimitOrder: perMinute(120),
		LimitCaptcha: perMinute(30), LimitPath: perMinute(30), LimitPurchase: perMinute(30),
		LimitUpload: perMinute(120), LimitExport: perMinute(30),
	}
}

// Set changes one limit from text such as "menu=600/1m".
func (l Limits) Set(setting string) error {
	name, rule, _ := strings.Cut(strings.ReplaceAll(setting, " ", ""), "=")
	if _, known := l[name]; !known {
		return fmt.Errorf("limit %q: the names are %s", setting, strings.Join(slices.Sorted(maps.Keys(l)), ", "))
	}
	countText, windowText, _ := strings.Cut(rule, "/")
	count, _ := strconv.Atoi(countText)
	window, _ := time.ParseDuration(windowText)
	if count < 1 || window < time.Second || window > 24*time.Hour {
		return fmt.Errorf("limit %q: write it as %s=600/1m, with a count from 1 and a window from 1s to 24h", setting, name)
	}
	l[name] = ratelimit.Rule{Count: count, Window: window}
	return nil
}

// Limit counts a request against a sliding window: the caller's own if they are known, and their
// address's otherwise. Logins and sign-ups always count by address, as accounts are free.
func Limit(limiter ratelimit.Limiter, limits Limits, name string) gin.HandlerFunc {
	byAddress, addressName := name == LimitLogin || name == LimitSignUp, LimitVisitors
	if byAddress {
		addressName = name
	}
	callerRule, addressRule := limits[name], limits[addressName]
	return func(c *gin.Context) {
		ctx := c.Request.Context()
		var decision ratelimit.Decision
		if caller := actor.From(ctx); caller.Kind == actor.System || byAddress {
			decision = limiter.Allow(ctx, addressName+":"+Network(c), addressRule)
		} else {
			decision = limiter.Allow(ctx, name+":"+string(caller.Kind)+":"+strconv.FormatInt(caller.ID, 10), callerRule)
		}
		if !decision.Allowed {
			reply.Fail(c, ErrTooFast.After(max(decision.RetryAfter, time.Second)))
		}
	}
}

// Network names the client: its IPv4 address, or the /64 that one IPv6 subscriber is given.
func Network(c *gin.Context) string {
	client := c.ClientIP()
	if address, err := netip.ParseAddr(client); err == nil && address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return client
}
