package main

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/demo"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/testkit/apitest"
)

// asProgram makes the test binary run main, so that each command is a real process with a real exit code.
const asProgram = "RUN_AS_KAIFAN"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	main()
}

// operator runs commands with a home folder of their own.
type operator struct {
	t    *testing.T
	home string
	env  []string
}

func newOperator(t *testing.T) operator { return operator{t: t, home: t.TempDir()} }

func (o operator) with(env ...string) operator { return operator{o.t, o.home, env} }

func (o operator) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(o.t.Context(), 3*time.Minute)
	o.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, os.Args[0], args...)
	command.Env = append([]string{asProgram + "=1", "HOME=" + o.home, "KAIFAN_LISTEN=127.0.0.1:0"}, o.env...)
	return command
}

func (o operator) succeeds(args ...string) string {
	o.t.Helper()
	output, err := o.command(args...).CombinedOutput()
	require.NoError(o.t, err, "%s", output)
	return string(output)
}

func (o operator) fails(saying string, args ...string) string {
	o.t.Helper()
	output, err := o.command(args...).CombinedOutput()
	require.Error(o.t, err, "%s", output)
	assert.Contains(o.t, string(output), saying)
	return string(output)
}

// starts runs a node. stop signals it and requires a clean exit.
func (o operator) starts(args ...string) (client *apitest.Client, printed func() string, stop func()) {
	o.t.Helper()
	output, err := os.CreateTemp(o.t.TempDir(), "")
	require.NoError(o.t, err)
	command := o.command(args...)
	command.Stdout, command.Stderr = output, output
	require.NoError(o.t, errors.Join(command.Start(), output.Close()))
	printed = func() string {
		content, err := os.ReadFile(output.Name())
		require.NoError(o.t, err)
		return string(content)
	}
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	apitest.Eventually(o.t, "the node prints its address", func() bool { return address.MatchString(printed()) })
	client = apitest.NewClient(o.t, address.FindString(printed()))
	require.Equal(o.t, 200, client.Do("GET /readyz").Status)
	return client, printed, func() {
		require.NoError(o.t, errors.Join(command.Process.Signal(syscall.SIGTERM), command.Wait()), printed())
	}
}

func oneTimePassword(t *testing.T, printed string) string {
	t.Helper()
	match := regexp.MustCompile(`one-time password: (\w+)`).FindStringSubmatch(printed)
	require.NotNil(t, match, printed)
	return match[1]
}

func TestServeShowsItsPasswordOnceAndPasswdReplacesIt(t *testing.T) {
	t.Parallel()
	kaifan := newOperator(t)
	kaifan.fails("there is no shop", "passwd", "admin")
	shop, printed, stop := kaifan.starts("serve")
	first := oneTimePassword(t, printed())
	shop.Do("POST /admin/employee/login", apitest.M{"username": "admin", "password": demo.OwnerPassword}).Refused(401, "auth.bad_credentials")
	owner := shop.Staff("admin", first)
	assert.Equal(t, "0", owner.OK("GET /admin/shop/status").Raw)

	kaifan.fails("no such employee", "passwd", "nobody")
	kaifan.with("KAIFAN_ADMIN_PASSWORD=short").fails("at least 6", "passwd", "admin")
	shop.Staff("admin", oneTimePassword(t, kaifan.succeeds("passwd", "Admin")))
	apitest.Eventually(t, "the old session ends", func() bool { return owner.Do("GET /admin/shop/status").Status == 401 })
	assert.NotContains(t, kaifan.with("KAIFAN_ADMIN_PASSWORD=chosen-by-me").succeeds("passwd", "admin"), "chosen-by-me")
	stop()
	assert.Equal(t, 1, strings.Count(printed(), first))

	shop, printed, stop = kaifan.with("KAIFAN_ADMIN_PASSWORD=only-for-a-new-shop").starts("serve")
	shop.Staff("admin", "chosen-by-me")
	stop()
	assert.NotContains(t, printed(), "password")

	folder := filepath.Join(kaifan.home, ".kaifan", "shop")
	kaifan.fails("belongs to `kaifan serve`", "demo", "--data", folder)
	file, err := os.Stat(filepath.Join(folder, db.SQLiteFile))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), file.Mode())
}

func TestAuditFailsOnDamagedBooksAndServeRefusesTheDemos(t *testing.T) {
	t.Parallel()
	kaifan := newOperator(t)
	shop, printed, stop := kaifan.starts("demo", "--history", "50", "--metrics-listen", "127.0.0.1:0")
	shop.Staff("admin", demo.OwnerPassword)
	metrics := regexp.MustCompile(`(http://\S+)/metrics`)
	apitest.Eventually(t, "the node says where its metrics are", func() bool { return metrics.MatchString(printed()) })
	assert.Contains(t, string(shop.At(metrics.FindStringSubmatch(printed())[1]).Do("GET /metrics").Body), `route="/admin/employee/login"`)
	stop()
	assert.Contains(t, printed(), "This is a demo")

	folder := filepath.Join(kaifan.home, ".kaifan", "demo")
	file, elsewhere := filepath.Join(kaifan.home, "demo.backup"), newOperator(t)
	kaifan.succeeds("backup", "--data", folder, file)
	elsewhere.succeeds("restore", file)
	elsewhere.fails("belongs to `kaifan demo`", "serve", "--data", filepath.Join(elsewhere.home, ".kaifan", "demo"))
	kaifan.fails("there is no shop", "audit")
	kaifan = kaifan.with("KAIFAN_DATA=" + folder)
	kaifan.fails("belongs to `kaifan demo`", "serve")
	assert.Contains(t, kaifan.succeeds("migrate"), "has format")
	assert.NotContains(t, kaifan.succeeds("audit"), "BROKEN")

	d, err := db.OpenSQLite(t.Context(), folder, clock.System{})
	require.NoError(t, err)
	_, err = d.Exec(t.Context(), "UPDATE orders SET amount = amount + 1 WHERE id = 1")
	require.NoError(t, errors.Join(err, d.Close()))
	kaifan.fails("BROKEN an order's amount", "audit")
}

func TestBadFlagsAreNamedBeforeAnythingIsMade(t *testing.T) {
	t.Parallel()
	kaifan := newOperator(t)
	// The port is ours, so nothing could listen on it even if a check were missing.
	taken, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { assert.NoError(t, taken.Close()) }()
	kaifan.fails("--allow-remote", "demo", "--listen", strings.TrimPrefix(taken.Addr().String(), "127.0.0.1"))
	kaifan.fails("--listen", "serve", "--listen", taken.Addr().String())
	for flag, value := range map[string]string{"--pay-within": "0s", "--public-url": "shop.example/path", "--trusted-proxy": "nginx", "--history": "99999999"} {
		kaifan.fails(flag, "demo", flag, value)
	}
	assert.NotContains(t, kaifan.with("KAIFAN_MYSQL=root:hunter2@nowhere").fails("MySQL DSN", "serve"), "hunter2")
	assert.Equal(t, "kaifan development\n", kaifan.succeeds("version"))
	assert.NoDirExists(t, filepath.Join(kaifan.home, ".kaifan"))
}
