package printertest

import (
	"crypto/sha1"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The one account and printer that the stand-in for Feie knows.
const (
	FeieUser   = "owner@example.com"
	FeieKey    = "Zq7stand1nUKEY42"
	FeieSerial = "960500001"
)

var styleTags = regexp.MustCompile(`</?(C|B|L|BOLD)>`)

// Feie is the cloud service with one printer.
type Feie struct {
	roll
	URL string
	t   testing.TB
}

// NewFeie starts a service that lasts until the test ends.
func NewFeie(t testing.TB) *Feie {
	f := &Feie{t: t}
	server := httptest.NewServer(f)
	t.Cleanup(server.Close)
	f.URL = server.URL
	return f
}

func (f *Feie) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := func(code int, message string, data any) {
		_ = json.NewEncoder(w).Encode(map[string]any{"ret": code, "msg": message, "data": data, "serverExecutedTime": 3})
	}
	field := r.PostFormValue
	signature := sha1.Sum([]byte(FeieUser + FeieKey + field("stime")))
	switch mood := f.called(); {
	case mood == Stalled:
		<-r.Context().Done()
	case field("user") != FeieUser || field("sig") != hex.EncodeToString(signature[:]):
		answer(-3, "签名错误 "+field("sig"), nil)
	case field("sn") != FeieSerial:
		answer(1002, "打印机编号和用户不匹配", nil)
	case field("apiname") == "Open_queryPrinterStatus":
		states := map[Mood]string{Ready: "在线，工作状态正常。", LosesReply: "在线，工作状态正常。", RefusesTickets: "在线，工作状态正常。", NoPaper: "在线，工作状态不正常。", Offline: "离线。"}
		answer(0, "ok", states[mood])
	case mood == RefusesTickets || field("apiname") != "Open_printMsg" || field("content") == "" || len(field("content")) > 5000:
		answer(-2, "参数错误", nil)
	default:
		text := strings.ReplaceAll(styleTags.ReplaceAllString(field("content"), ""), "<BR>", "\n")
		assert.NotRegexp(f.t, `[<>\x00-\x09\x0b-\x1f]`, text)
		if f.print(text); mood == LosesReply {
			http.Error(w, "gateway timeout", http.StatusGatewayTimeout)
			return
		}
		answer(0, "ok", FeieSerial+"_20270102120000_1")
	}
}
