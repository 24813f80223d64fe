package wechat

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
)

// payRefusal is WeChat Pay's word that it did not do what was asked. After any other error, it may have.
type payRefusal struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (r *payRefusal) Error() string { return r.Code + ": " + r.Message }

// refusalCode returns the code of a refusal, or "" for any other outcome.
func refusalCode(err error) string {
	if refusal, refused := errors.AsType[*payRefusal](err); refused {
		return refusal.Code
	}
	return ""
}

// call posts in, or without it gets, checks the reply's signature and reads it into out, if given.
func (p *Pay) call(ctx context.Context, target string, in object, out any) error {
	answer, err := p.send(ctx, target, in)
	// A success must be signed. A failure need not be, since none leads to money moving twice.
	if err == nil && (succeeded(answer) || answer.header.Get(signatureHeader) != "") {
		err = p.verify(ctx, answer.header, answer.body)
	}
	if err == nil {
		err = failureOf(answer)
	}
	if err == nil && out != nil {
		err = json.Unmarshal(answer.body, out)
	}
	if err != nil && answer.status != http.StatusNotFound {
		path, _, _ := strings.Cut(target, "?")
		p.log.Warn("a WeChat Pay call failed", "path", path, "wechat_request_id", answer.header.Get("Request-Id"), "error", err)
	}
	return err
}

// send signs and sends a request, and does not look at the reply.
func (p *Pay) send(ctx context.Context, target string, in object) (_ response, err error) {
	method, body := http.MethodGet, []byte(nil)
	if in != nil {
		method = http.MethodPost
		if body, err = json.Marshal(in, json.Deterministic(true)); err != nil {
			return response{}, err
		}
	}
	timestamp, nonce := p.timestamp(), rand.Text()
	signature, err := p.sign(method, target, timestamp, nonce, string(body))
	if err != nil {
		return response{}, err
	}
	header := http.Header{}
	header.Set("Authorization", fmt.Sprintf(`WECHATPAY2-SHA256-RSA2048 mchid="%s",nonce_str="%s",timestamp="%s",serial_no="%s",signature="%s"`,
		p.merchant.ID, nonce, timestamp, p.merchant.CertSerial, signature))
	if p.merchant.PublicKeyID != "" {
		header.Set(serialHeader, p.merchant.PublicKeyID)
	}
	return p.exchange(ctx, method, target, header, body)
}

func (p *Pay) timestamp() string { return strconv.FormatInt(p.clock.Now().Unix(), 10) }

func succeeded(answer response) bool {
	return answer.status == http.StatusOK || answer.status == http.StatusNoContent
}

// failureOf tells a refusal from a failure that repeating may mend.
func failureOf(answer response) error {
	if succeeded(answer) {
		return nil
	}
	var refusal payRefusal
	if err := json.Unmarshal(answer.body, &refusal); err != nil || refusal.Code == "" {
		return fmt.Errorf("WeChat Pay answered HTTP %d", answer.status)
	}
	if answer.status/100 != 4 || answer.status == http.StatusTooManyRequests || refusal.Code == "FREQUENCY_LIMITED" || refusal.Code == "SYSTEM_ERROR" {
		return errors.New(refusal.Error())
	}
	return &refusal
}
