package wechattest

import (
	"bytes"
	"crypto"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/big"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// Keys says what WeChat Pay signs with for this merchant.
type Keys int

// The modes. With Both, a merchant is changing over, and callbacks take turns.
const (
	PublicKey Keys = iota
	Certificate
	Both
)

const (
	scheme        = "WECHATPAY2-SHA256-RSA2048"
	firstSerial   = "5157F09EFDC096DE15EBE81A47057A7232F1B8E1"
	renewedSerial = "6B2A1C9EFDC096DE15EBE81A47057A7232F1B8E2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// keyring is made once, as making keys is slow.
var keyring = sync.OnceValue(func() map[string]*rsa.PrivateKey {
	ring := map[string]*rsa.PrivateKey{}
	for _, serial := range []string{CertSerial, PublicKeyID, firstSerial, renewedSerial} {
		ring[serial] = must(rsa.GenerateKey(rand.Reader, 2048))
	}
	return ring
})

// PrivatePEM returns the merchant's key for CertSerial, or WeChat Pay's for PublicKeyID.
func PrivatePEM(serial string) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(keyring()[serial]))}))
}

// PublicPEM returns the public half of PrivatePEM.
func PublicPEM(serial string) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: must(x509.MarshalPKIXPublicKey(keyring()[serial].Public()))}))
}

// Environment returns the NAME=value pairs that set a shop up for this stand-in.
func (w *WeChat) Environment() []string {
	pairs := []string{
		"KAIFAN_WECHAT_APP_ID=" + AppID, "KAIFAN_WECHAT_APP_SECRET=" + AppSecret, "KAIFAN_WECHAT_API_URL=" + w.URL,
		"KAIFAN_WECHAT_MCH_ID=" + MerchantID, "KAIFAN_WECHAT_API_V3_KEY=" + APIv3Key,
		"KAIFAN_WECHAT_CERT_SERIAL=" + CertSerial, "KAIFAN_WECHAT_PRIVATE_KEY=" + PrivatePEM(CertSerial),
	}
	if w.keys != Certificate {
		pairs = append(pairs, "KAIFAN_WECHAT_PUBLIC_KEY_ID="+PublicKeyID, "KAIFAN_WECHAT_PUBLIC_KEY="+PublicPEM(PublicKeyID))
	}
	return pairs
}

// RenewCertificate issues a second platform certificate, and signs with it from now on.
func (w *WeChat) RenewCertificate() {
	defer w.lock()()
	w.renewed = true
}

// signer chooses the key for a reply to a request that named asked.
func (w *WeChat) signer(asked string) string {
	defer w.lock()()
	switch {
	case w.keys == PublicKey, w.keys == Both && asked == PublicKeyID:
		return PublicKeyID
	case w.renewed:
		return renewedSerial
	}
	return firstSerial
}

func (w *WeChat) sign(header http.Header, serial string, body []byte, fault Fault) {
	header.Set("Request-ID", rand.Text())
	if fault == Unsigned {
		return
	}
	seconds, nonce := w.now().Unix(), rand.Text()
	if fault == Stale {
		seconds -= 300
	}
	hash := sha256.Sum256(fmt.Appendf(nil, "%d\n%s\n%s\n", seconds, nonce, body))
	signature := base64.StdEncoding.EncodeToString(must(keyring()[serial].Sign(rand.Reader, hash[:], crypto.SHA256)))
	if fault == MisSign {
		const probe = "WECHATPAY/SIGNTEST/"
		signature = probe + signature[len(probe):]
	}
	header.Set("Wechatpay-Serial", serial)
	header.Set("Wechatpay-Timestamp", strconv.FormatInt(seconds, 10))
	header.Set("Wechatpay-Nonce", nonce)
	header.Set("Wechatpay-Signature", signature)
	header.Set("Wechatpay-Signature-Type", scheme)
}

func signedByMerchant(message, signature string) bool {
	raw, err := base64.StdEncoding.DecodeString(signature)
	hash := sha256.Sum256([]byte(message))
	return err == nil && rsa.VerifyPKCS1v15(&keyring()[CertSerial].PublicKey, crypto.SHA256, hash[:], raw) == nil
}

var credential = regexp.MustCompile(`(\w+)="([^"]*)"`)

// Credentials reads the fields of an Authorization header.
func Credentials(authorization string) map[string]string {
	fields := map[string]string{}
	for _, match := range credential.FindAllStringSubmatch(authorization, -1) {
		fields[match[1]] = match[2]
	}
	return fields
}

// admit applies the rules that every WeChat Pay request must meet.
func (w *WeChat) admit(in request) (refused answer, admitted bool) {
	authorization := in.Header.Get("Authorization")
	given := Credentials(authorization)
	message := fmt.Sprintf("%s\n%s\n%s\n%s\n%s\n", in.Method, in.RequestURI, given["timestamp"], given["nonce_str"], in.body)
	seconds, err := strconv.ParseInt(given["timestamp"], 10, 64)
	switch {
	case err != nil || !strings.HasPrefix(authorization, scheme+" ") || given["mchid"] != MerchantID || given["serial_no"] != CertSerial:
		return w.violation(in, "its Authorization is malformed"), false
	case given["nonce_str"] == "" || len(given["nonce_str"]) > 32 || !signedByMerchant(message, given["signature"]):
		return w.violation(in, "its signature is wrong"), false
	case in.Header.Get("Accept") == "" || in.UserAgent() == "":
		return w.violation(in, "it lacks Accept or User-Agent"), false
	case w.keys == PublicKey && in.Header.Get("Wechatpay-Serial") != PublicKeyID:
		return w.violation(in, "it does not name the public key"), false
	case in.Method == http.MethodPost && !acceptable(in):
		return w.violation(in, "its body is not JSON of three-byte characters without nulls: %s", in.body), false
	case w.now().Sub(time.Unix(seconds, 0)).Abs() >= 5*time.Minute:
		return refusal(http.StatusUnauthorized, "SIGN_ERROR", "timestamp 与当前时间相差超过 5 分钟"), false
	}
	return answer{}, true
}

func acceptable(in request) bool {
	return in.Header.Get("Content-Type") == "application/json" && gjson.ValidBytes(in.body) && utf8.Valid(in.body) && plain(gjson.ParseBytes(in.body))
}

func plain(value gjson.Result) bool {
	fits := value.Type != gjson.Null && !bytes.ContainsFunc([]byte(value.Str), func(r rune) bool { return r > 0xFFFF })
	if value.Type == gjson.JSON {
		value.ForEach(func(_, member gjson.Result) bool {
			fits = plain(member)
			return fits
		})
	}
	return fits
}

func seal(key, kind string, plaintext []byte) M {
	nonce := rand.Text()[:12]
	box := must(cipher.NewGCM(must(aes.NewCipher([]byte(key))))).Seal(nil, []byte(nonce), plaintext, []byte(kind))
	return M{"algorithm": "AEAD_AES_256_GCM", "nonce": nonce, "associated_data": kind, "ciphertext": base64.StdEncoding.EncodeToString(box)}
}

func (w *WeChat) listCertificates(request) answer {
	if w.keys == PublicKey {
		return refusal(http.StatusNotFound, "RESOURCE_NOT_EXISTS", "无可用的平台证书，请使用微信支付公钥")
	}
	serials := []string{firstSerial}
	if w.renewed {
		serials = append(serials, renewedSerial)
	}
	var listed []M
	for _, serial := range serials {
		number, _ := new(big.Int).SetString(serial, 16)
		form := &x509.Certificate{SerialNumber: number, NotBefore: w.now().Add(-time.Hour), NotAfter: w.now().AddDate(5, 0, 0)}
		der := must(x509.CreateCertificate(rand.Reader, form, form, keyring()[serial].Public(), keyring()[serial]))
		listed = append(listed, M{
			"serial_no": serial, "effective_time": stamp(form.NotBefore), "expire_time": stamp(form.NotAfter),
			"encrypt_certificate": seal(APIv3Key, "certificate", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		})
	}
	return ok(M{"data": listed})
}
