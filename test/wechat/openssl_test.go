package wechat_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/testkit/servers"
	"kaifan/internal/testkit/wechattest"
)

// Here OpenSSL plays WeChat Pay: it checks what the shop signs, and signs what the shop must accept.
func TestSignaturesAgreeWithOpenSSL(t *testing.T) {
	program, err := servers.Tiers["openssl"]()
	servers.Check(t, err)
	merchantKey, wechatKey := write(t, wechattest.PublicPEM(wechattest.CertSerial)), write(t, wechattest.PrivatePEM(wechattest.PublicKeyID))
	openssl := func(message string, args ...string) ([]byte, error) {
		command := exec.CommandContext(t.Context(), program, append([]string{"dgst", "-sha256"}, args...)...)
		command.Stdin = strings.NewReader(message)
		return command.Output()
	}
	verify := func(message, signature string) error {
		raw, err := base64.StdEncoding.DecodeString(signature)
		if err == nil {
			_, err = openssl(message, "-verify", merchantKey, "-signature", write(t, string(raw)))
		}
		return err
	}
	var s *shop
	sign := func(header http.Header, body string) {
		seconds := strconv.FormatInt(s.Clock.Now().Unix(), 10)
		signature, err := openssl(seconds+"\nnonce\n"+body+"\n", "-sign", wechatKey)
		assert.NoError(t, err)
		header.Set("Wechatpay-Serial", wechattest.PublicKeyID)
		header.Set("Wechatpay-Timestamp", seconds)
		header.Set("Wechatpay-Nonce", "nonce")
		header.Set("Wechatpay-Signature", base64.StdEncoding.EncodeToString(signature))
	}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		reply := `{"openid":"oAlice","prepay_id":"wx123"}`
		if strings.HasPrefix(in.URL.Path, "/v3/") {
			body, _ := io.ReadAll(in.Body)
			given := wechattest.Credentials(in.Header.Get("Authorization"))
			assert.NoError(t, verify(fmt.Sprintf("%s\n%s\n%s\n%s\n%s\n", in.Method, in.RequestURI, given["timestamp"], given["nonce_str"], body), given["signature"]))
			sign(out.Header(), reply)
		}
		_, _ = io.WriteString(out, reply)
	}))
	t.Cleanup(server.Close)
	s = one(t, func(config *app.Config) { config.WeChat.APIURL = server.URL })

	o := s.diner.Order(s.dish)
	dialog := s.prepay(o).Data().Get
	message := fmt.Sprintf("%s\n%s\n%s\nprepay_id=wx123\n", wechattest.AppID, dialog("timeStamp").Str, dialog("nonceStr").Str)
	require.NoError(t, verify(message, dialog("paySign").Str))
	require.Error(t, verify(message+"\n", dialog("paySign").Str))

	body := string(s.wx.Body(wechattest.Notice{Event: "TRANSACTION.SUCCESS", Content: M{
		"appid": wechattest.AppID, "mchid": wechattest.MerchantID, "out_trade_no": s.read(o, "payments.0.number").Str,
		"transaction_id": "4200001", "trade_state": "SUCCESS", "amount": M{"total": 2800},
	}}))
	caller := s.With("Content-Type", "application/json")
	sign(caller.Header, body)
	assert.Equal(t, 401, caller.Do("POST /notify/paySuccess", body+" ").Status)
	assert.JSONEq(t, `{"code":"SUCCESS","message":"SUCCESS"}`, string(caller.Do("POST /notify/paySuccess", body).Body))
	assert.EqualValues(t, 2, s.read(o, "status").Int())
}
