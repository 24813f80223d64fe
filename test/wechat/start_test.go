package wechat_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/wechattest"
	"kaifan/internal/wechat"
)

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAPartialOrMalformedSetIsRefusedByName(t *testing.T) {
	t.Parallel()
	whole := wechattest.New(t, time.Now, wechattest.PublicKey).Environment()
	refused := func(publicURL, want string, changes ...string) {
		t.Helper()
		environment := slices.Clone(whole)
		for _, change := range changes {
			environment = slices.DeleteFunc(environment, func(pair string) bool {
				return strings.HasPrefix(pair, "KAIFAN_WECHAT_"+strings.Split(change, "=")[0]+"=")
			})
			environment = append(environment, "KAIFAN_WECHAT_"+change)
		}
		_, err := wechat.Load(environment, publicURL)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\n", "nothing else is blamed")
		assertNoSecrets(t, err.Error())
	}
	const public = wechattest.PublicURL
	for _, name := range []string{"APP_ID", "APP_SECRET", "MCH_ID", "API_V3_KEY", "CERT_SERIAL", "PRIVATE_KEY", "PUBLIC_KEY", "PUBLIC_KEY_ID"} {
		refused(public, "KAIFAN_WECHAT_"+name+" is missing", name+"= ")
		refused(public, "KAIFAN_WECHAT_"+name+" must be", name+"=!"+wechattest.APIv3Key)
		refused(public, "KAIFAN_WECHAT_"+name+"_FILE names a file that cannot be read", name+"=", name+"_FILE="+wechattest.AppSecret)
		refused(public, "KAIFAN_WECHAT_"+name+"_FILE are both set", name+"_FILE="+write(t, "x"))
	}
	refused(public, "KAIFAN_WECHAT_PUBLIC_KEY is the merchant's own", "PUBLIC_KEY="+wechattest.PublicPEM(wechattest.CertSerial))
	refused(public, "KAIFAN_WECHAT_API_URL must be https", "API_URL=http://proxy.example.com")
	refused(public, "KAIFAN_WECHAT_MCHID is not a known setting", "MCHID=1900000109")
	refused("", "--public-url")
	refused("http://shop.example.com", "--public-url", "API_URL=")

	none, err := wechat.Load([]string{"PATH=/bin", "KAIFAN_WECHAT_APP_ID="}, "")
	require.NoError(t, err)
	assert.Zero(t, none)
}

func TestTheProgramTakesAPaymentWithCredentialsFromFiles(t *testing.T) {
	t.Parallel()
	wx := wechattest.New(t, time.Now, wechattest.Both)
	environment := []string{"KAIFAN_ADMIN_PASSWORD=first-day-rice"}
	for _, pair := range wx.Environment() {
		name, value, _ := strings.Cut(pair, "=")
		environment = append(environment, name+"_FILE="+write(t, "\uFEFF"+strings.ReplaceAll(value+"\n", "\n", "\r\n")))
	}
	node := nodes.New(t, nodes.Options{Command: "serve", Args: []string{"--public-url", wechattest.PublicURL, "--log-level", "debug"}, Env: environment})
	wx.CallBack(node.URL)
	visitor := apitest.NewClient(t, node.URL)
	owner, diner := visitor.Staff("admin", "first-day-rice"), visitor.Diner(wx.Code("alice"))
	owner.OK("PUT /admin/shop/1")
	o := diner.Order(owner.AddDish("面", 18))
	_, err := wx.Pay(diner.OK("PUT /user/order/payment", M{"orderNumber": o.Number}))
	require.NoError(t, err)
	assert.Zero(t, wx.Deliver())
	assert.EqualValues(t, 1, owner.Details(o).Get("payStatus").Int())
	assertNoSecrets(t, node.Log())

	partial := append(wx.Environment(), "KAIFAN_WECHAT_CERT_SERIAL=")
	_, err = nodes.Start(nodes.Options{Command: "serve", Args: []string{"--public-url", wechattest.PublicURL}, Env: partial})
	require.ErrorContains(t, err, "KAIFAN_WECHAT_CERT_SERIAL is missing")

	logins := wx.Calls(wechattest.Login)
	apitest.NewClient(t, nodes.New(t, nodes.Options{Env: partial}).URL).Diner("anyone")
	assert.Equal(t, logins, wx.Calls(wechattest.Login), "the demo ignores the credentials")
}
