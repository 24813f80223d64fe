package wechat

import (
	"context"
	"crypto"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/golang-jwt/jwt/v5"
)

const (
	serialHeader    = "Wechatpay-Serial"
	signatureHeader = "Wechatpay-Signature"
	publicKeyMark   = "PUB_KEY_ID_"
	maxSkew         = 5 * time.Minute
	// Anyone can send a callback that names a new certificate, so fetches are at least fetchGap apart.
	fetchGap = 10 * time.Second
)

// digest hashes lines as WeChat signs them, each followed by a line feed.
func digest(lines ...string) []byte {
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n") + "\n"))
	return sum[:]
}

func (p *Pay) sign(lines ...string) (string, error) {
	signature, err := rsa.SignPKCS1v15(nil, p.merchant.PrivateKey, crypto.SHA256, digest(lines...))
	return base64.StdEncoding.EncodeToString(signature), err
}

// verify checks that a reply or a callback is WeChat Pay's, and recent.
func (p *Pay) verify(ctx context.Context, header http.Header, body []byte) error {
	timestamp := header.Get("Wechatpay-Timestamp")
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	if err != nil {
		return errors.New("the message is not signed")
	}
	if p.clock.Now().Sub(time.Unix(seconds, 0)).Abs() >= maxSkew {
		return errors.New("the message's time is five minutes or more from this host's clock")
	}
	key, err := p.keyFor(ctx, header.Get(serialHeader))
	if err != nil {
		return err
	}
	signature, err := base64.StdEncoding.DecodeString(header.Get(signatureHeader))
	if err != nil || rsa.VerifyPKCS1v15(key, crypto.SHA256, digest(timestamp, header.Get("Wechatpay-Nonce"), string(body)), signature) != nil {
		return errors.New("the message's signature is wrong")
	}
	return nil
}

// sealed is something that WeChat Pay has encrypted with the APIv3 key.
type sealed struct {
	Ciphertext     []byte `json:"ciphertext"`
	Nonce          string `json:"nonce"`
	AssociatedData string `json:"associated_data"`
}

func (p *Pay) open(s sealed) ([]byte, error) {
	block, err := aes.NewCipher([]byte(p.merchant.APIv3Key))
	if err != nil {
		return nil, err
	}
	gcm, err := cipher.NewGCMWithNonceSize(block, len(s.Nonce))
	if err != nil {
		return nil, err
	}
	plain, err := gcm.Open(nil, []byte(s.Nonce), s.Ciphertext, []byte(s.AssociatedData))
	if err != nil {
		return nil, errors.New("the message cannot be decrypted: check " + prefix + "API_V3_KEY")
	}
	return plain, nil
}

// certificates are the platform's, as last fetched.
type certificates struct {
	known atomic.Pointer[map[string]certificate]

	fetching sync.Mutex
	fetched  time.Time
	failure  error
}

type certificate struct {
	key     *rsa.PublicKey
	expires time.Time
}

func (c *certificates) find(serial string, now time.Time) *rsa.PublicKey {
	if known := c.known.Load(); known != nil && now.Before((*known)[serial].expires) {
		return (*known)[serial].key
	}
	return nil
}

// keyFor returns the public key or the platform certificate that a message names.
func (p *Pay) keyFor(ctx context.Context, serial string) (*rsa.PublicKey, error) {
	if strings.HasPrefix(serial, publicKeyMark) {
		if serial != p.merchant.PublicKeyID {
			return nil, fmt.Errorf("the message is signed with the public key %.64q: check %sPUBLIC_KEY_ID", serial, prefix)
		}
		return p.merchant.PublicKey, nil
	}
	c := &p.certificates
	if key := c.find(serial, p.clock.Now()); key != nil {
		return key, nil
	}
	c.fetching.Lock()
	defer c.fetching.Unlock()
	if p.clock.Now().Sub(c.fetched).Abs() >= fetchGap {
		c.failure = p.fetchCertificates(context.WithoutCancel(ctx))
		c.fetched = p.clock.Now()
	}
	if key := c.find(serial, p.clock.Now()); key != nil {
		return key, nil
	}
	return nil, errors.Join(fmt.Errorf("no platform certificate has the serial number %.64q", serial), c.failure)
}

// fetchCertificates trusts what decrypts, since only WeChat Pay shares the APIv3 key. The reply's
// own signature would add nothing: it is made with one of the certificates in it.
func (p *Pay) fetchCertificates(ctx context.Context) error {
	answer, err := p.send(ctx, "/v3/certificates", nil)
	if err == nil {
		err = failureOf(answer)
	}
	var list struct {
		Data []struct {
			Serial  string    `json:"serial_no"`
			Expires time.Time `json:"expire_time"`
			Sealed  sealed    `json:"encrypt_certificate"`
		} `json:"data"`
	}
	if err == nil {
		err = json.Unmarshal(answer.body, &list)
	}
	if err != nil {
		// It is not wrapped, or a refusal of this call would pass for one of the call being verified.
		return errors.New("fetch the platform certificates: " + err.Error())
	}
	known := map[string]certificate{}
	for _, listed := range list.Data {
		encoded, err := p.open(listed.Sealed)
		if err != nil {
			return err
		}
		key, err := jwt.ParseRSAPublicKeyFromPEM(encoded)
		if err != nil {
			return fmt.Errorf("platform certificate %s: %w", listed.Serial, err)
		}
		known[listed.Serial] = certificate{key, listed.Expires}
	}
	p.certificates.known.Store(&known)
	return nil
}
