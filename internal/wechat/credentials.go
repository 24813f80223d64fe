package wechat

import (
	"crypto/rsa"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"kaifan/internal/platform/text"
)

// Credentials are a mini-program's. Their zero value turns WeChat off.
type Credentials struct {
	AppID     string
	AppSecret text.Secret
	// Merchant is nil for a shop that uses WeChat only for login.
	Merchant *Merchant
	// APIURL takes the place of both of WeChat's hosts, and Timeout that of the time allowed for a call.
	APIURL  string
	Timeout time.Duration
}

// Merchant is a WeChat Pay account.
type Merchant struct {
	ID         string
	APIv3Key   text.Secret
	CertSerial string
	PrivateKey *rsa.PrivateKey
	// PublicKey is WeChat Pay's. Platform certificates are fetched when needed, with or without it.
	PublicKey   *rsa.PublicKey
	PublicKeyID string
}

const (
	prefix     = "KAIFAN_WECHAT_"
	fileSuffix = "_FILE"
	keyBits    = 2048
)

// settings reads the variables and gathers what is wrong with them. No problem quotes a value.
type settings struct {
	unread   map[string]string
	problems []error
}

// Load reads the KAIFAN_WECHAT_ variables from NAME=value pairs. Each may instead be in the file
// that NAME_FILE names. The error names every item that is missing, malformed or unknown.
func Load(environment []string, publicURL string) (c Credentials, err error) {
	s := &settings{unread: map[string]string{}}
	for _, pair := range environment {
		name, value, _ := strings.Cut(pair, "=")
		if name, ours := strings.CutPrefix(name, prefix); ours && text.Clean(value) != "" {
			s.unread[name] = value
		}
	}
	if len(s.unread) == 0 {
		return c, nil
	}
	c.AppID = s.matching("APP_ID", `wx[0-9a-f]{16}`, "wx and 16 hexadecimal digits")
	c.AppSecret = text.Secret(s.matching("APP_SECRET", `[0-9A-Za-z]{32}`, "32 letters and digits"))
	if s.hasAny("API_URL") {
		c.APIURL = s.apiURL()
	}
	if s.hasAny("MCH_ID", "API_V3_KEY", "CERT_SERIAL", "PRIVATE_KEY", "PUBLIC_KEY", "PUBLIC_KEY_ID") {
		c.Merchant = s.merchant()
		if publicURL == "" || c.APIURL == "" && !strings.HasPrefix(publicURL, "https://") {
			s.problems = append(s.problems, errors.New("WeChat Pay needs --public-url, with https, for its callbacks"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.unread)) {
		s.refuse(name, "is not a known setting")
	}
	return c, errors.Join(s.problems...)
}

func (s *settings) merchant() *Merchant {
	m := &Merchant{
		ID:         s.matching("MCH_ID", `\d{8,32}`, "the merchant number, of 8 or more digits"),
		APIv3Key:   text.Secret(s.matching("API_V3_KEY", `[!-~]{32}`, "exactly 32 characters")),
		CertSerial: strings.ToUpper(s.matching("CERT_SERIAL", `[0-9A-Fa-f]{32,64}`, "the API certificate's serial number, about 40 hexadecimal digits")),
	}
	var err error
	if encoded, given := s.take("PRIVATE_KEY"); given {
		if m.PrivateKey, err = jwt.ParseRSAPrivateKeyFromPEM([]byte(encoded)); err != nil || m.PrivateKey.N.BitLen() < keyBits {
			s.refuse("PRIVATE_KEY", "must be a 2048-bit RSA private key in PEM form, as in apiclient_key.pem")
		}
	}
	if !s.hasAny("PUBLIC_KEY", "PUBLIC_KEY_ID") {
		return m
	}
	m.PublicKeyID = s.matching("PUBLIC_KEY_ID", publicKeyMark+`\w+`, "an id that starts with "+publicKeyMark)
	if encoded, given := s.take("PUBLIC_KEY"); given {
		if m.PublicKey, err = jwt.ParseRSAPublicKeyFromPEM([]byte(encoded)); err != nil || m.PublicKey.N.BitLen() < keyBits {
			s.refuse("PUBLIC_KEY", "must be a 2048-bit RSA public key in PEM form, as in pub_key.pem")
		} else if m.PrivateKey != nil && m.PublicKey.Equal(m.PrivateKey.Public()) {
			s.refuse("PUBLIC_KEY", "is the merchant's own key: it must be WeChat Pay's, as in pub_key.pem")
		}
	}
	return m
}

// apiURL allows plain HTTP only where the secrets in its queries cannot leave the host.
func (s *settings) apiURL() string {
	typed, given := s.take("API_URL")
	typed = strings.TrimRight(typed, "/")
	if parsed, err := url.Parse(typed); err == nil && parsed.Host != "" && typed == parsed.Scheme+"://"+parsed.Host {
		address, _ := netip.ParseAddr(parsed.Hostname()) // A name gives the zero address, which is not loopback.
		if parsed.Scheme == "https" || parsed.Scheme == "http" && address.IsLoopback() {
			return typed
		}
	}
	if given {
		s.refuse("API_URL", "must be https and a host, or http and a loopback address, with no path")
	}
	return ""
}

func (s *settings) hasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return s.unread[name] != "" || s.unread[name+fileSuffix] != "" })
}

// take returns a required item. If it cannot, it has noted why.
func (s *settings) take(name string) (value string, given bool) {
	value, path := s.unread[name], s.unread[name+fileSuffix]
	delete(s.unread, name)
	delete(s.unread, name+fileSuffix)
	switch {
	case value != "" && path != "":
		s.refuse(name, "and "+prefix+name+fileSuffix+" are both set: keep one")
	case value != "":
		return text.Clean(value), true
	case path == "":
		s.refuse(name, "is missing: set it, or name a file in "+prefix+name+fileSuffix)
	default:
		content, err := os.ReadFile(strings.TrimSpace(path))
		if err == nil {
			return text.Clean(string(content)), true
		}
		// The path is left out, in case the secret itself was put there.
		s.refuse(name+fileSuffix, fmt.Sprintf("names a file that cannot be read: %v", errors.Unwrap(err)))
	}
	return "", false
}

func (s *settings) matching(name, pattern, shape string) string {
	value, given := s.take(name)
	if given && !regexp.MustCompile("^"+pattern+"$").MatchString(value) {
		s.refuse(name, "must be "+shape)
	}
	return value
}

func (s *settings) refuse(name, problem string) {
	s.problems = append(s.problems, fmt.Errorf("%s%s %s", prefix, name, problem))
}
