package cluster_test

import (
	"bytes"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/demo"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/servers"
)

// startSite runs the shipped site with only its addresses and folders changed. It returns clients of its two ports.
func startSite(t *testing.T, p *pair) (secure, plain *client) {
	t.Helper()
	text, err := os.ReadFile("../../deploy/nginx/kaifan.conf")
	require.NoError(t, err)
	httpsAddr, err := servers.FreeAddr()
	require.NoError(t, err)
	httpAddr, err := servers.FreeAddr()
	require.NoError(t, err)
	dir, site := t.TempDir(), string(text)
	for shipped, private := range map[string]string{
		"listen 80;": "listen " + httpAddr + ";", "listen 443 ": "listen " + httpsAddr + " ",
		"127.0.0.1:8081 ": p.a.Addr + " ", "127.0.0.1:8082 ": p.b.Addr + " ",
		"/etc/kaifan/tls": dir, "/var/cache/kaifan-nginx": "cache",
	} {
		require.Contains(t, site, shipped)
		site = strings.ReplaceAll(site, shipped, private)
	}
	secure = apitest.NewClient(t, "https://"+httpsAddr)
	secure.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: writeCertificate(t, dir), MinVersion: tls.VersionTLS12}}
	servers.NewNginx(t, site, httpsAddr)
	return secure, apitest.NewClient(t, "http://"+httpAddr)
}

// writeCertificate borrows httptest's certificate for 127.0.0.1.
func writeCertificate(t *testing.T, dir string) *x509.CertPool {
	t.Helper()
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	for name, block := range map[string]*pem.Block{
		"fullchain.pem": {Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}, "privkey.pem": {Type: "PRIVATE KEY", Bytes: key},
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
	roots := x509.NewCertPool()
	roots.AddCert(lender.Certificate())
	return roots
}

func upload(staff *client, content []byte) apitest.Reply {
	return staff.With("Content-Type", formType).Do("POST /admin/common/upload", form("file", content))
}

// photo is about 2.5 MB, which Nginx refuses by default.
func photo(t *testing.T) []byte {
	t.Helper()
	noise := image.NewNRGBA(image.Rect(0, 0, 800, 800))
	_, _ = rand.Read(noise.Pix)
	var file bytes.Buffer
	require.NoError(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, noise))
	return file.Bytes()
}

func TestTheShippedNginxSite(t *testing.T) {
	t.Parallel()
	p := newPair(t, nodes.Options{MySQL: servers.MySQLDSN(t), Redis: servers.NewRedis(t).URL(), Args: []string{"--trusted-proxy", "127.0.0.1"}})
	site, plain := startSite(t, p)
	logged := func(phrase string) bool { return strings.Contains(p.a.Log()+p.b.Log(), phrase) }

	redirect := plain.Do("GET /m/?table=7")
	assert.Equal(t, "https://shop.example.com/m/?table=7", redirect.Header.Get("Location"))
	front := site.Do("GET /")
	assert.Contains(t, string(front.Body), "<title>")
	assert.NotEmpty(t, front.Header.Get("Strict-Transport-Security"))

	// An order rings our console and the stock one, whose cookie counts only if Host arrives intact.
	owner := site.Staff("admin", demo.OwnerPassword)
	bell := owner.Socket()
	stockBell, status := site.With("Cookie", "token="+p.token).With("Origin", site.URL).Dial("/ws/stock")
	require.Equal(t, http.StatusSwitchingProtocols, status)
	diner := from(site, "127.0.0.7").Diner("alice").With("X-Forwarded-For", "192.0.2.1").With("X-Real-IP", "192.0.2.1")
	order := diner.Pay(diner.Order(p.dish), 1)
	assert.Equal(t, []int64{order.ID, order.ID}, []int64{nextRing(bell), nextRing(stockBell)})
	owner.OK("PUT /api/order/confirm", M{"id": order.ID})
	assert.EqualValues(t, 3, diner.OK(order.Path("GET /user/order/orderDetail/%d")).Get("status").Int())

	// Both nodes serve, and see the diner's own address.
	for _, node := range []*nodes.Node{p.a, p.b} {
		apitest.Eventually(t, "the node has logged the diner's address", func() bool {
			diner.OK("GET /user/user/me")
			return strings.Contains(node.Log(), `"client":"127.0.0.7"`)
		})
	}
	assert.False(t, logged("192.0.2.1"))
	assert.False(t, logged("--trusted-proxy"))
	site.Do("POST /notify/paySuccess", M{}).Refused(404, "request.no_route") // The callback reaches a node, which has no WeChat Pay.

	picture := "GET " + upload(owner, photo(t)).Data().String()
	upload(owner, make([]byte, 10<<20+1)).Refused(http.StatusRequestEntityTooLarge, "request.too_large")
	first := site.Do(picture)
	assert.Contains(t, first.Header.Get("Cache-Control"), "immutable")

	// One node is enough to order. With none, Nginx still has the picture, though not the state of a node.
	diner.OK("POST /user/shoppingCart/add", M{"dishId": p.dish})
	require.NoError(t, p.a.Freeze())
	time.AfterFunc(300*time.Millisecond, p.a.Kill)
	assert.Equal(t, map[int]int{http.StatusOK: 4}, statuses(4, func(int) apitest.Reply {
		return diner.With("Idempotency-Key", "once").Do(submit, M{"mode": "pickup"})
	}), "an order on its way to a node that dies is sent to the other")
	p.a.Kill()
	diner.Pay(diner.Order(p.dish), 1)
	p.b.Kill()
	kept := site.Do(picture)
	assert.Equal(t, http.StatusOK, kept.Status)
	assert.Equal(t, first.Body, kept.Body)
	assert.Equal(t, http.StatusBadGateway, site.Do("GET /readyz").Status)
}
