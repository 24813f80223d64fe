// Package wechat holds the clients for a mini-program's login and shipping reports, and for
// WeChat Pay v3. No error or log line of theirs holds a secret, a token or a URL's query.
package wechat

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"kaifan/internal/platform/clock"
)

const (
	programHost = "https://api.weixin.qq.com"
	payHost     = "https://api.mch.weixin.qq.com"
	// callTime lets three calls in a row fit the time that a job is given.
	callTime = 10 * time.Second
	maxReply = 64 << 20
)

// beijing is the zone of WeChat's times and of its bills' days.
var beijing = time.FixedZone("CST", 8*60*60)

// Clients are those that the credentials allow. Either may be nil.
type Clients struct {
	Program *Program
	Pay     *Pay
}

// New returns the clients. They call nobody until they are used.
func New(credentials Credentials, publicURL string, c clock.Clock, log *slog.Logger) Clients {
	if credentials.AppID == "" {
		return Clients{}
	}
	client := &http.Client{
		Timeout:       cmp.Or(credentials.Timeout, callTime),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	program := &Program{
		host: host{cmp.Or(credentials.APIURL, programHost), client}, clock: c,
		appID: credentials.AppID, secret: credentials.AppSecret,
	}
	if credentials.Merchant == nil {
		return Clients{Program: program}
	}
	return Clients{program, &Pay{
		host: host{cmp.Or(credentials.APIURL, payHost), client}, clock: c, log: log,
		program: program, merchant: *credentials.Merchant, publicURL: publicURL,
	}}
}

// Setup is what an owner may see of the credentials.
type Setup struct {
	AppID       string `json:"appId" doc:"Empty if WeChat login is off"`
	MerchantID  string `json:"merchantId" doc:"Empty if WeChat Pay is off"`
	CertSerial  string `json:"certSerial" doc:"Of the merchant's API certificate"`
	PublicKeyID string `json:"publicKeyId" doc:"Empty if only platform certificates are used"`
	NotifyURL   string `json:"notifyUrl"`
	APIURL      string `json:"apiUrl" doc:"Set if calls go somewhere other than WeChat"`
	Shipping    *bool  `json:"shippingRequired" doc:"Whether WeChat wants shipping reports; null if not known"`
	Failure     string `json:"failure" doc:"Why WeChat could not be asked"`
}

// Setup describes the clients, asking WeChat whether it wants shipping reports.
func (c Clients) Setup(ctx context.Context) (setup Setup) {
	if c.Program == nil {
		return setup
	}
	if setup.AppID = c.Program.appID; c.Program.base != programHost {
		setup.APIURL = c.Program.base
	}
	if c.Pay == nil {
		return setup
	}
	m := c.Pay.merchant
	setup.MerchantID, setup.CertSerial, setup.PublicKeyID, setup.NotifyURL = m.ID, m.CertSerial, m.PublicKeyID, c.Pay.publicURL+PaidPath
	if enrolled, err := c.Program.enrolled(ctx); err != nil {
		setup.Failure = err.Error()
	} else {
		setup.Shipping = &enrolled
	}
	return setup
}

// host is one of WeChat's servers.
type host struct {
	base   string
	client *http.Client
}

type response struct {
	status int
	header http.Header
	body   []byte
}

// exchange sends one request. Its errors leave the URL out, because secrets travel in queries.
func (h host) exchange(ctx context.Context, method, target string, header http.Header, body []byte) (_ response, err error) {
	defer func() {
		if quoting, ok := errors.AsType[*url.Error](err); ok {
			err = quoting.Err
		}
	}()
	request, err := http.NewRequestWithContext(ctx, method, h.base+target, bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	request.Header = header
	header.Set("Accept", "application/json")
	header.Set("Content-Type", "application/json")
	header.Set("User-Agent", "Kaifan")
	answer, err := h.client.Do(request)
	if err != nil {
		return response{}, err
	}
	defer func() { _ = answer.Body.Close() }()
	if body, err = io.ReadAll(http.MaxBytesReader(nil, answer.Body, maxReply)); err != nil {
		return response{}, fmt.Errorf("read the reply: %w", err)
	}
	return response{answer.StatusCode, answer.Header, body}, nil
}

// clip makes text fit a field: WeChat takes no four-byte characters, and may count bytes.
// A backtick is dropped too, as it marks the fields of a bill.
func clip(text string, limit int) string {
	var kept []byte
	for _, r := range text {
		if utf8.RuneLen(r) > 3 || unicode.IsControl(r) || r == '`' {
			continue
		}
		if len(kept)+utf8.RuneLen(r) > limit {
			break
		}
		kept = utf8.AppendRune(kept, r)
	}
	return strings.TrimSpace(string(kept))
}

// object is a JSON object to send.
type object = map[string]any
