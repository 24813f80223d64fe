package wechattest

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Notice is a callback.
type Notice struct {
	URL, Event string
	Content    M
	// Key encrypts it in place of the APIv3 key, if set.
	Key string
}

var courier = &http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}

// CallBack says where the shop's public URL leads.
func (w *WeChat) CallBack(shopURL string) {
	defer w.lock()()
	w.shopURL = shopURL
}

// Withhold takes the callbacks that are waiting, so that they come only if the test sends them.
func (w *WeChat) Withhold() (notices []Notice) {
	defer w.lock()()
	notices, w.notices = w.notices, nil
	return notices
}

// Deliver sends the waiting callbacks, and returns how many are left for another round.
func (w *WeChat) Deliver() int {
	var left []Notice
	for _, notice := range w.Withhold() {
		fault := w.faultFor(Callback)
		if fault == Repeat {
			w.Send(notice, None)
		}
		if fault == Delay || fault != Drop && (w.Send(notice, fault) != http.StatusOK || fault == LoseReply) {
			left = append(left, notice)
		}
	}
	defer w.lock()()
	w.notices = append(w.notices, left...)
	return len(left)
}

// Body encrypts a callback.
func (w *WeChat) Body(notice Notice) []byte {
	kind, _, _ := strings.Cut(strings.ToLower(notice.Event), ".")
	return encoded(M{
		"id": rand.Text(), "create_time": stamp(w.now()), "event_type": notice.Event, "resource_type": "encrypt-resource", "summary": "通知",
		"resource": seal(cmp.Or(notice.Key, APIv3Key), kind, encoded(notice.Content)),
	})
}

// Send sends one callback and returns the answer's status, or 0 if there was none.
func (w *WeChat) Send(notice Notice, fault Fault) int {
	w.mu.Lock()
	w.serials++
	address, preferred := strings.Replace(notice.URL, PublicURL, w.shopURL, 1), []string{PublicKeyID, ""}[w.serials%2]
	ready := w.shopURL != ""
	w.mu.Unlock()
	if !ready || !strings.HasPrefix(notice.URL, PublicURL+"/") {
		w.t.Errorf("a callback for %q has nowhere to go", notice.URL)
		return 0
	}
	body := w.Body(notice)
	request := must(http.NewRequestWithContext(w.t.Context(), http.MethodPost, address, bytes.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	w.sign(request.Header, w.signer(preferred), body, fault)
	response, err := courier.Do(request)
	if err != nil {
		return 0
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	switch accepted := response.StatusCode == http.StatusOK; {
	case accepted && (fault == MisSign || fault == Unsigned || fault == Stale):
		w.t.Errorf("the shop accepted a callback that was not properly signed")
	case !accepted && err == nil && gjson.GetBytes(answer, "code").Str != "FAIL":
		w.t.Errorf("the shop refused a callback with %d %s", response.StatusCode, answer)
	}
	return response.StatusCode
}
