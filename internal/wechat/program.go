package wechat

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"kaifan/internal/diner"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/text"
)

// The platform's error codes, by what they mean to us.
var (
	badLoginCode = []int{40029, 40163, 40226}
	staleToken   = []int{40001, 40014, 42001}
)

// Program calls the mini-program platform.
type Program struct {
	host
	clock  clock.Clock
	appID  string
	secret text.Secret
	token  atomic.Pointer[accessToken]
}

type accessToken struct {
	value   string
	expires time.Time
}

// programRefusal is a failure that the platform reports in a reply's body.
type programRefusal struct {
	Code    int    `json:"errcode"`
	Message string `json:"errmsg"`
}

func (r *programRefusal) Error() string { return fmt.Sprintf("WeChat error %d: %s", r.Code, r.Message) }

func refusedWith(err error, codes []int) bool {
	refusal, refused := errors.AsType[*programRefusal](err)
	return refused && slices.Contains(codes, refusal.Code)
}

// OpenID exchanges a login code. The session key that comes with the openid is never read.
func (p *Program) OpenID(ctx context.Context, code string) (string, error) {
	var session struct {
		OpenID string `json:"openid"`
	}
	query := url.Values{"appid": {p.appID}, "secret": {string(p.secret)}, "js_code": {code}, "grant_type": {"authorization_code"}}
	switch err := p.call(ctx, "/sns/jscode2session", query, nil, &session); {
	case refusedWith(err, badLoginCode), err == nil && session.OpenID == "":
		return "", diner.ErrBadCode
	case err != nil:
		return "", diner.ErrLoginDown.Wrap(err)
	}
	return session.OpenID, nil
}

// call posts in, or without it gets, and reads the reply into out.
func (p *Program) call(ctx context.Context, path string, query url.Values, in object, out any) (err error) {
	method, body := http.MethodGet, []byte(nil)
	if in != nil {
		method = http.MethodPost
		if body, err = json.Marshal(in); err != nil {
			return err
		}
	}
	answer, err := p.exchange(ctx, method, path+"?"+query.Encode(), http.Header{}, body)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var refusal programRefusal
	if answer.status != http.StatusOK || json.Unmarshal(answer.body, &refusal) != nil || json.Unmarshal(answer.body, out) != nil {
		return fmt.Errorf("%s: the reply, HTTP %d, cannot be read", path, answer.status)
	}
	if refusal.Code == 0 {
		return nil
	}
	for _, secret := range append(query["access_token"], string(p.secret)) {
		refusal.Message = strings.ReplaceAll(refusal.Message, secret, "…")
	}
	return fmt.Errorf("%s: %w", path, &refusal)
}

// callWithToken is call with the stable access token, which is fetched again once if it is refused.
// It never forces a new one, which would void the token of every other node.
func (p *Program) callWithToken(ctx context.Context, path string, in object, out any) (err error) {
	for range 2 {
		token := p.token.Load()
		if token == nil || p.clock.Now().After(token.expires) {
			if token, err = p.fetchToken(ctx); err != nil {
				return err
			}
		}
		if err = p.call(ctx, path, url.Values{"access_token": {token.value}}, in, out); !refusedWith(err, staleToken) {
			break
		}
		p.token.CompareAndSwap(token, nil)
	}
	return err
}

func (p *Program) fetchToken(ctx context.Context) (*accessToken, error) {
	var granted struct {
		Token   string `json:"access_token"`
		Seconds int    `json:"expires_in"`
	}
	err := p.call(ctx, "/cgi-bin/stable_token", nil, object{"grant_type": "client_credential", "appid": p.appID, "secret": string(p.secret)}, &granted)
	if err != nil {
		return nil, err
	}
	token := &accessToken{granted.Token, p.clock.Now().Add(time.Duration(granted.Seconds)*time.Second - time.Minute)}
	p.token.Store(token)
	return token, nil
}
