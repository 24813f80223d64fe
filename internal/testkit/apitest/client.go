// Package apitest drives Kaifan over real HTTP, and checks every reply against the OpenAPI file.
package apitest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// M is a JSON object.
type M = map[string]any

var transport = &http.Client{
	Timeout:       time.Minute,
	Transport:     &http.Transport{MaxIdleConnsPerHost: 256},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Client is one caller of a node. Do may be called from any goroutine.
type Client struct {
	T      testing.TB
	URL    string
	Header http.Header
	// ID is the employee's or diner's, after a login.
	ID int64
	// Transport, if set, replaces the shared one: to trust a certificate, or to call from another address.
	Transport *http.Transport
}

// NewClient returns a caller who is not logged in.
func NewClient(t testing.TB, url string) *Client {
	return &Client{T: t, URL: url, Header: http.Header{}}
}

// With returns a copy that also sends a header.
func (c *Client) With(name, value string) *Client {
	copied := *c
	copied.Header = c.Header.Clone()
	copied.Header.Set(name, value)
	return &copied
}

// At returns a copy that calls another node.
func (c *Client) At(url string) *Client {
	copied := *c
	copied.URL = url
	return &copied
}

// Reply is a response, read whole.
type Reply struct {
	t      testing.TB
	asked  string
	Status int
	Header http.Header
	Body   []byte
}

// Do sends a request such as "GET /user/menu". A body is text or bytes to send as they are, or a value to send as JSON.
func (c *Client) Do(operation string, body ...any) Reply {
	c.T.Helper()
	reply, err := c.Try(operation, body...)
	assert.NoError(c.T, err, operation)
	return reply
}

// Try is Do for a request that may not get through.
func (c *Client) Try(operation string, body ...any) (Reply, error) {
	c.T.Helper()
	reply := Reply{t: c.T, asked: operation}
	content, err := encode(body)
	if err != nil {
		return reply, err
	}
	method, path, _ := strings.Cut(operation, " ")
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, bytes.NewReader(content))
	if err != nil {
		return reply, err
	}
	request.Header.Set("Content-Type", "application/json")
	maps.Copy(request.Header, c.Header)
	sender := *transport
	if c.Transport != nil {
		sender.Transport = c.Transport
	}
	response, err := sender.Do(request)
	if err != nil {
		return reply, err
	}
	defer func() { _ = response.Body.Close() }()
	reply.Status, reply.Header = response.StatusCode, response.Header
	if reply.Body, err = io.ReadAll(response.Body); err == nil {
		assert.NoError(c.T, conforms(request, reply), "%s answered %d %.300s", operation, reply.Status, reply.Body)
	}
	return reply, err
}

func encode(body []any) ([]byte, error) {
	if len(body) == 0 {
		return nil, nil
	}
	switch content := body[0].(type) {
	case string:
		return []byte(content), nil
	case []byte:
		return content, nil
	}
	return json.Marshal(body[0])
}

// OK sends a request that must succeed, and returns its data.
func (c *Client) OK(operation string, body ...any) gjson.Result {
	c.T.Helper()
	return c.Do(operation, body...).Data()
}

// Get reads a gjson path from the envelope.
func (r Reply) Get(path string) gjson.Result { return gjson.GetBytes(r.Body, path) }

// Succeeded reports whether the reply is a success.
func (r Reply) Succeeded() bool { return r.Status == http.StatusOK && r.Get("code").Int() == 1 }

// Data requires a success and returns its data.
func (r Reply) Data() gjson.Result {
	r.t.Helper()
	require.True(r.t, r.Succeeded(), "%s answered %d %s", r.asked, r.Status, r.Body)
	return r.Get("data")
}

// Refused requires a failure with this status and code.
func (r Reply) Refused(status int, code string) Reply {
	r.t.Helper()
	require.Equal(r.t, []any{status, code}, []any{r.Status, r.Get("error").String()}, "%s answered %s", r.asked, r.Body)
	return r
}
