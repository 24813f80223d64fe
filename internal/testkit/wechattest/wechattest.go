// Package wechattest is a strict stand-in for WeChat's mini-program platform and WeChat Pay v3,
// written from their documented rules. It shares no code with the client that it tests. A request
// that no correct client would send fails the test.
package wechattest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"
)

// The shop's account.
const (
	AppID       = "wx0123456789abcdef"
	AppSecret   = "5ec2e75ec2e75ec2e75ec2e75ec2e700"
	MerchantID  = "1900000109"
	APIv3Key    = "stand-in-api-v3-key-0123456789ab"
	CertSerial  = "3775B6A45ACD588826D15E583A95F5DD00000001"
	PublicKeyID = "PUB_KEY_ID_0119000001092027010100000001"
	SessionKey  = "c3RhbmQtaW4tc2Vzc2lvbg=="
	// PublicURL is the shop's address. Callbacks for it go where CallBack says.
	PublicURL = "https://shop.example.com"
)

var beijing = time.FixedZone("", 8*60*60)

// Operation names a call, or a callback, that a fault can strike.
type Operation string

// The operations.
const (
	Prepay       Operation = "prepay"
	Query        Operation = "query"
	Close        Operation = "close"
	Refund       Operation = "refund"
	RefundQuery  Operation = "refund query"
	Certificates Operation = "certificates"
	Bill         Operation = "bill"
	Download     Operation = "download"
	Login        Operation = "login"
	Token        Operation = "token"
	Enrolment    Operation = "enrolment"
	ShipQuery    Operation = "shipping query"
	Ship         Operation = "shipping upload"
	Callback     Operation = "callback"
)

// Fault is what goes wrong with one exchange.
type Fault int

// The faults.
const (
	None Fault = iota
	// Drop loses the request, or the callback for good.
	Drop
	// LoseReply acts and then hangs up. A callback is sent again as if it had not been answered.
	LoseReply
	// Delay holds a request for a moment before acting. A callback waits for the next round.
	Delay
	// Repeat acts on a request, or sends a callback, twice.
	Repeat
	// MisSign acts, and signs as WeChat's probes do. A download is corrupted instead.
	MisSign
	// Unsigned acts, and leaves the signature out.
	Unsigned
	// Stale acts, and signs with a time five minutes ago.
	Stale
	// Busy answers 500, and Throttle 429, without acting.
	Busy
	Throttle
)

// Rules are what the test may change about the account.
type Rules struct {
	// LowBalance refuses new refunds, and Enrolled asks for shipping reports.
	LowBalance, Enrolled bool
	// OldBill gives bills the 24 columns of older accounts, and LateBill has them still being made.
	OldBill, LateBill bool
}

// WeChat is one running stand-in. Its methods may be called from any goroutine.
type WeChat struct {
	URL string

	t    testing.TB
	now  func() time.Time
	keys Keys

	mu       sync.Mutex
	rules    Rules
	faults   func(Operation) Fault
	calls    map[Operation]int
	serials  int
	renewed  bool
	shopURL  string
	codes    map[string]string
	token    string
	trades   map[string]*Trade
	prepays  map[string]*Trade
	refunds  map[string]*Repayment
	notices  []Notice
	files    map[string][]byte
	tooSoon  int
	sequence int
}

// New starts a stand-in on loopback, until the test ends.
func New(t testing.TB, now func() time.Time, keys Keys) *WeChat {
	w := &WeChat{
		t: t, now: now, keys: keys, calls: map[Operation]int{}, codes: map[string]string{}, files: map[string][]byte{},
		trades: map[string]*Trade{}, prepays: map[string]*Trade{}, refunds: map[string]*Repayment{},
	}
	mux := http.NewServeMux()
	for pattern, e := range map[string]endpoint{
		"POST /v3/pay/transactions/jsapi":                       {Prepay, true, w.prepay},
		"GET /v3/pay/transactions/out-trade-no/{number}":        {Query, true, w.query},
		"POST /v3/pay/transactions/out-trade-no/{number}/close": {Close, true, w.close},
		"POST /v3/refund/domestic/refunds":                      {Refund, true, w.refund},
		"GET /v3/refund/domestic/refunds/{number}":              {RefundQuery, true, w.queryRefund},
		"GET /v3/certificates":                                  {Certificates, true, w.listCertificates},
		"GET /v3/bill/tradebill":                                {Bill, true, w.offerBill},
		"GET /v3/billdownload/file":                             {Download, true, w.download},
		"GET /sns/jscode2session":                               {Login, false, w.login},
		"POST /cgi-bin/stable_token":                            {Token, false, w.grantToken},
		"POST /wxa/sec/order/is_trade_managed":                  {Enrolment, false, w.withToken(w.enrolment)},
		"POST /wxa/sec/order/get_order":                         {ShipQuery, false, w.withToken(w.queryShipping)},
		"POST /wxa/sec/order/upload_shipping_info":              {Ship, false, w.withToken(w.ship)},
	} {
		mux.HandleFunc(pattern, func(out http.ResponseWriter, in *http.Request) { w.serve(e, out, in) })
	}
	mux.HandleFunc("/", func(out http.ResponseWriter, in *http.Request) {
		t.Errorf("WeChat has no %s %s", in.Method, in.URL.Path)
		http.NotFound(out, in)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	w.URL = server.URL
	return w
}

func (w *WeChat) lock() (unlock func()) {
	w.mu.Lock()
	return w.mu.Unlock
}

// Set replaces the rules.
func (w *WeChat) Set(rules Rules) {
	defer w.lock()()
	w.rules = rules
}

// Inject has choose pick the fault of each exchange from now on; nil ends that. It may block, to hold a call.
func (w *WeChat) Inject(choose func(Operation) Fault) {
	defer w.lock()()
	w.faults = choose
}

// Next strikes the next exchanges of one operation with these faults, in order.
func (w *WeChat) Next(target Operation, faults ...Fault) {
	w.Inject(func(op Operation) (fault Fault) {
		defer w.lock()()
		if op == target && len(faults) > 0 {
			fault, faults = faults[0], faults[1:]
		}
		return fault
	})
}

// Calls counts the exchanges of an operation so far.
func (w *WeChat) Calls(op Operation) int {
	defer w.lock()()
	return w.calls[op]
}

func (w *WeChat) faultFor(op Operation) Fault {
	w.mu.Lock()
	choose := w.faults
	w.calls[op]++
	w.mu.Unlock()
	if choose == nil {
		return None
	}
	return choose(op)
}

// M is a JSON object.
type M = map[string]any

type endpoint struct {
	op Operation
	// signed is true for WeChat Pay.
	signed bool
	// act runs under the lock.
	act func(request) answer
}

type request struct {
	*http.Request
	body []byte
}

type answer struct {
	status int
	body   []byte
}

func encoded(value any) []byte {
	body, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return body
}

func ok(body M) answer { return answer{http.StatusOK, encoded(body)} }

func refusal(status int, code, message string) answer {
	return answer{status, encoded(M{"code": code, "message": message})}
}

// violation refuses a request that breaks a documented rule, and fails the test.
func (w *WeChat) violation(in request, format string, args ...any) answer {
	message := fmt.Sprintf(format, args...)
	w.t.Errorf("%s %s breaks WeChat's rules: %s", in.Method, in.URL.Path, message)
	return refusal(http.StatusBadRequest, "PARAM_ERROR", message)
}

func (w *WeChat) serve(e endpoint, out http.ResponseWriter, in *http.Request) {
	body, err := io.ReadAll(in.Body)
	fault := w.faultFor(e.op)
	if err != nil || fault == Drop {
		panic(http.ErrAbortHandler)
	}
	if fault == Delay {
		time.Sleep(100 * time.Millisecond)
	}
	result := w.answer(e, request{in, body}, fault)
	switch {
	case fault == LoseReply:
		panic(http.ErrAbortHandler)
	case e.op == Download && fault == MisSign:
		result.body = append([]byte("\n"), result.body...)
	case e.signed && e.op != Download:
		w.sign(out.Header(), w.signer(in.Header.Get("Wechatpay-Serial")), result.body, fault)
	}
	out.WriteHeader(result.status)
	_, _ = out.Write(result.body) // The client may have given up.
}

func (w *WeChat) answer(e endpoint, in request, fault Fault) answer {
	switch {
	case !e.signed && (fault == Busy || fault == Throttle):
		return platformError(-1, "system error")
	case fault == Busy:
		return refusal(http.StatusInternalServerError, "SYSTEM_ERROR", "系统错误")
	case fault == Throttle:
		return refusal(http.StatusTooManyRequests, "RATELIMIT_EXCEEDED", "请求过于频繁")
	}
	if e.signed {
		if refused, admitted := w.admit(in); !admitted {
			return refused
		}
	}
	defer w.lock()()
	if fault == Repeat && e.signed {
		e.act(in)
	}
	return e.act(in)
}

// id makes an identifier that no other has.
func (w *WeChat) id(prefix string) string {
	w.sequence++
	return fmt.Sprintf("%s%018d", prefix, w.sequence)
}

func stamp(t time.Time) string { return t.In(beijing).Format(time.RFC3339) }
