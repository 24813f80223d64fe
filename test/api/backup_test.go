package api_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/backup"
	"kaifan/internal/demo"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/ticket"
	"kaifan/migrations"
)

// eachStorage runs a test with a maker of empty databases, for each kind.
func eachStorage(t *testing.T, test func(t *testing.T, empty func() app.Storage)) {
	t.Parallel()
	for kind := range apitest.Storages {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			test(t, func() app.Storage { return emptyStorage(t, kind) })
		})
	}
}

func emptyStorage(t *testing.T, kind string) app.Storage {
	return app.Storage{DataDir: t.TempDir(), MySQL: apitest.Storages[kind](t).MySQL}
}

func backUp(t *testing.T, from app.Storage) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shop.backup")
	_, err := from.BackUp(t.Context(), path, false, nil)
	require.NoError(t, err)
	return path
}

func restore(ctx context.Context, path string, into app.Storage, replace bool, progress backup.Progress) (app.Restored, error) {
	file, err := backup.Open(ctx, path, migrations.Files)
	if err != nil {
		return app.Restored{}, err
	}
	file.Progress = progress
	restored, err := into.Restore(ctx, file, replace)
	return restored, errors.Join(err, file.Close())
}

// restoredAs starts a node like shop's on a restored backup, and logs the owner in.
func restoredAs(t *testing.T, shop *Shop, path string, into app.Storage) *Shop {
	t.Helper()
	_, err := restore(t.Context(), path, into, false, nil)
	require.NoError(t, err)
	return nodeOn(shop, into)
}

func nodeOn(like *Shop, storage app.Storage) *Shop {
	moved := *like
	moved.Config.Storage = storage
	node := moved.AnotherNode()
	node.Owner = node.Staff("admin", demo.OwnerPassword)
	return node
}

func unzipped(t *testing.T, path string) string {
	t.Helper()
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(file))
	require.NoError(t, err)
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	return string(text)
}

func zipped(t *testing.T, text string) []byte {
	var file bytes.Buffer
	writer := gzip.NewWriter(&file)
	_, err := io.WriteString(writer, text)
	require.NoError(t, errors.Join(err, writer.Close()))
	return file.Bytes()
}

func fileOf(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// rowsOf is a backup without its header.
func rowsOf(t *testing.T, path string) []string { return strings.Split(unzipped(t, path), "\n")[1:] }

const awkwardName = `面🍜"\n',?;--`

// trade gives a shop a little of most things, and returns its finished order.
func trade(t *testing.T, shop *Shop) Order {
	owner, diner := shop.Owner, shop.Diner("alice")
	dish := owner.AddDish(awkwardName, 19.9, M{"image": smallPicture(t, shop, 1), "dailyStock": 50})
	addSetmeal(owner, "套餐", 25, dish)
	owner.OK("POST /admin/table", M{"name": "A1"})
	owner.Hire("clerk")
	diner.AddAddress(M{"latitude": 30.123456789012345, "longitude": 120})
	done := owner.Advance(diner.Pay(diner.Order(dish, M{"remark": "少辣\n<b>"}), online), 5)
	refunded := diner.Pay(diner.Order(dish), online)
	owner.OK("PUT /admin/order/cancel", M{"id": refunded.ID})
	awaits(t, shop, refunded, "refunds.0.state", "done")
	apitest.Eventually(t, "the jobs are done", func() bool { return countOf(t, shop, "jobs") == 0 })
	diner.OK(cartAdd, M{"dishId": dish})
	return done
}

func countOf(t *testing.T, shop *Shop, rows string, args ...any) (count int) {
	t.Helper()
	require.NoError(t, shop.App.DB.Get(t.Context(), &count, "SELECT COUNT(*) FROM "+rows, args...))
	return count
}

func TestAShopMovesToMySQLAndBackUnchanged(t *testing.T) {
	t.Parallel()
	shop := apitest.New(t, emptyStorage(t, "sqlite"))
	order := trade(t, shop)
	today := shop.Time(0)[:len(time.DateOnly)]
	days := "?begin=" + today + "&end=" + today
	seen := func(s *Shop) (replies []string) {
		for _, path := range []string{
			"/user/menu", "/admin/table/list", "/admin/workspace/businessData", "/admin/order/conditionSearch", order.Path("/admin/order/details/%d"),
			"/admin/report/turnoverStatistics" + days, "/admin/report/ordersStatistics" + days, "/admin/report/userStatistics" + days, "/admin/report/top10" + days,
		} {
			replies = append(replies, s.Owner.OK("GET "+path).Raw)
		}
		picture := s.Do("GET " + s.OK("GET /user/menu").Get("dishes.0.image").Str)
		require.Equal(t, 200, picture.Status)
		return append(replies, string(picture.Body))
	}
	before, first := seen(shop), backUp(t, shop.Config.Storage)

	mysql, sqlite := emptyStorage(t, "mysql"), emptyStorage(t, "sqlite")
	moved := restoredAs(t, shop, first, mysql)
	assert.Equal(t, before, seen(moved))
	second := backUp(t, mysql)
	assert.Subset(t, rowsOf(t, second), rowsOf(t, first)[:len(rowsOf(t, first))-2], "all but the count of rows")
	back := restoredAs(t, shop, second, sqlite)
	assert.Equal(t, before, seen(back))
	assert.Equal(t, rowsOf(t, second), rowsOf(t, backUp(t, sqlite)))

	for _, node := range []*Shop{moved, back} {
		shop.Owner.At(node.URL).Do("GET /admin/shop/status").Refused(401, "auth.login_needed")
		diner := node.Diner("bob")
		assert.Equal(t, order.ID+2, node.Owner.Advance(diner.Pay(diner.Order(node.Owner.AddDish("新菜", 5)), online), 5).ID)
	}
}

func TestABackupHoldsNoKeysNoRedisNamespaceAndNoPrintJobs(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		ctx, d := t.Context(), shop.App.DB
		var private []string
		require.NoError(t, d.Select(ctx, &private, "SELECT value FROM secrets"))
		require.NotEmpty(t, private)
		id, err := d.Property(ctx, "id", "the-namespace")
		require.NoError(t, err)
		require.NoError(t, d.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
			return errors.Join(
				tx.ExecOne(ctx, "INSERT INTO printers VALUES (1, 'kitchen', 'lan', 32, 0, '', '', '', '')"),
				tx.ExecOne(ctx, `INSERT INTO print_jobs VALUES (1, 1, '{}', FALSE, '', 'unprinted')`),
				shop.App.Jobs.Add(ctx, tx, ticket.PrintJob, 1, time.Hour), shop.App.Jobs.Add(ctx, tx, "payment.close", 1, time.Hour))
		}))
		path := backUp(t, shop.Config.Storage)
		for _, text := range append(private, id, ticket.PrintJob, "unprinted") {
			assert.NotContains(t, unzipped(t, path), text)
		}
		assert.Contains(t, unzipped(t, path), "payment.close")
		file, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), file.Mode())
	})
}

func TestABackupIsOneMomentAndOrdersDoNotWaitForIt(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish, diner := shop.Owner.AddDish("面", 10, M{"dailyStock": 100}), shop.Diner("alice")
		sell := func() { shop.Owner.Advance(diner.Pay(diner.Order(dish), online), 5) }
		sell()
		// Enough early rows for the backup to report progress before it reaches the orders.
		_, err := shop.App.DB.Exec(t.Context(), "INSERT INTO trail (time, employee_id, employee_name, action, subject, detail) VALUES "+
			strings.Repeat(",(1, 0, '', 'filler', '', '')", 5000)[1:])
		require.NoError(t, err)
		path := filepath.Join(t.TempDir(), "shop.backup")
		_, err = shop.Config.BackUp(t.Context(), path, false, func(string, int64) { sell() })
		require.NoError(t, err)
		assert.Equal(t, 2, countOf(t, shop, "orders"))
		restored := restoredAs(t, shop, path, emptyStorage(t, "sqlite"))
		assert.Equal(t, []int{1, 1, 5000}, []int{countOf(t, restored, "orders"), countOf(t, restored, "payments"), countOf(t, restored, "trail WHERE action = 'filler'")})
	})
}

func TestABadFileIsRefusedBeforeAnythingIsTouched(t *testing.T) {
	t.Parallel()
	shop := apitest.New(t, emptyStorage(t, "sqlite"))
	path := backUp(t, shop.Config.Storage)
	good, err := os.ReadFile(path)
	require.NoError(t, err)
	text, lines := unzipped(t, path), strings.SplitAfter(unzipped(t, path), "\n")
	edited := func(old, with string) []byte {
		require.Contains(t, text, old)
		return zipped(t, strings.Replace(text, old, with, 1))
	}
	into := app.Storage{DataDir: filepath.Join(t.TempDir(), "new")}
	refuses := func(file []byte, saying string) {
		t.Helper()
		_, err := restore(t.Context(), fileOf(t, file), into, true, nil)
		assert.ErrorContains(t, err, saying)
	}
	for _, other := range [][]byte{nil, []byte("SQLite format 3\x00"), zipped(t, "-- MySQL dump\n"), zipped(t, "{}\n")} {
		refuses(other, "not a Kaifan backup")
	}
	refuses(good[:len(good)-1], "cut short")
	refuses(good[:len(good)*3/4], "cut short")
	refuses(zipped(t, strings.Join(lines[:len(lines)-2], "")), "cut short")
	refuses(append(bytes.Clone(good), good...), "does not end")
	refuses(edited(`["kind","demo"]`+"\n", ""), "does not end")
	refuses(edited(`["kind","demo"]`, `["kind"]`), "one value for each column")
	refuses(edited(`["kind","demo"]`, `["kind","demo",1]`), "one value for each column")
	refuses(edited(`"table":"shop"`, `"table":"shop; DROP"`), "lacks the table shop")
	refuses(edited(`"format":`, `"format":100`), "install a newer Kaifan")
	for at := 10; at < len(good); at += len(good) / 8 { // gzip's first ten bytes hold nothing of the shop.
		flipped := bytes.Clone(good)
		flipped[at] ^= 0x10
		refuses(flipped, "backup")
	}
	assert.NoDirExists(t, into.DataDir)
}

func TestRestoreReplacesOnlyWhenAskedAndAloneAndKeepsWhatItReplaces(t *testing.T) {
	eachStorage(t, func(t *testing.T, empty func() app.Storage) {
		storage := empty()
		shop := apitest.New(t, storage)
		path := backUp(t, storage)
		shop.Owner.AddDish("备份之后", 10)
		_, err := restore(t.Context(), path, storage, false, nil)
		require.ErrorIs(t, err, db.ErrOccupied)
		_, err = restore(t.Context(), path, storage, true, nil)
		require.ErrorIs(t, err, db.ErrInUse)
		shop.Owner.AddDish("仍在营业", 10)
		if storage.MySQL != "" {
			define := func(statement string) {
				_, err := shop.App.DB.Exec(t.Context(), statement)
				require.NoError(t, err)
			}
			define("CREATE TABLE kaifan_restoring (id INT PRIMARY KEY)")
			_, err = restore(t.Context(), path, storage, true, nil)
			require.ErrorIs(t, err, db.ErrInUse, "half restored")
			define("DROP TABLE kaifan_restoring")
		}

		shop.Stop()
		restored, err := restore(t.Context(), path, storage, true, nil)
		require.NoError(t, err)
		assert.Zero(t, countOf(t, nodeOn(shop, storage), "dishes"))
		if storage.MySQL == "" {
			assert.Equal(t, 2, countOf(t, nodeOn(shop, app.Storage{DataDir: restored.Kept}), "dishes"))
		} else {
			assert.Contains(t, unzipped(t, restored.Kept), "仍在营业")
		}
	})
}

func TestAnOrderThatWasWaitingInTheBackupIsLeftToTheStaff(t *testing.T) {
	t.Parallel()
	shop, target := apitest.New(t, emptyStorage(t, "sqlite")), emptyStorage(t, "sqlite")
	diner := shop.Diner("alice")
	diner.Pay(diner.Order(shop.Owner.AddDish("面", 10)), online)
	restored, err := restore(t.Context(), backUp(t, shop.Config.Storage), target, false, nil)
	require.NoError(t, err)
	assert.Equal(t, 1, restored.Unaccepted)

	shop.Clock.Advance(3 * time.Hour)
	for node, refunds := range map[*Shop]int{shop: 1, nodeOn(shop, target): 0} {
		require.NoError(t, node.App.Checkout.CancelUnaccepted(t.Context()))
		assert.Equal(t, refunds, countOf(t, node, "refunds"))
	}
}

func TestAnUnfinishedRestoreIsNeverServed(t *testing.T) {
	eachStorage(t, func(t *testing.T, empty func() app.Storage) {
		shop := apitest.New(t, emptyStorage(t, "sqlite"))
		path, storage := backUp(t, shop.Config.Storage), empty()
		ctx, interrupt := context.WithCancel(t.Context())
		killed := storage
		_, err := restore(ctx, path, storage, false, func(string, int64) {
			if storage.MySQL == "" { // The files as they are now are what a kill would leave.
				killed.DataDir = t.TempDir()
				require.NoError(t, os.CopyFS(killed.DataDir, os.DirFS(storage.DataDir)))
			}
			interrupt()
		})
		require.Error(t, err)
		_, _, err = killed.Open(t.Context(), clock.System{})
		require.ErrorIs(t, err, db.ErrHalfRestored)
		restoredAs(t, shop, path, killed)
	})
}

func TestRestoreReplacesADamagedFileAndSparesOtherProgramsTables(t *testing.T) {
	t.Parallel()
	shop := apitest.New(t, emptyStorage(t, "sqlite"))
	path, damaged, shared := backUp(t, shop.Config.Storage), emptyStorage(t, "sqlite"), emptyStorage(t, "mysql")
	for _, suffix := range []string{"", "-wal"} {
		require.NoError(t, os.WriteFile(filepath.Join(damaged.DataDir, db.SQLiteFile+suffix), bytes.Repeat([]byte("rot "), 2000), 0o600))
	}
	_, err := restore(t.Context(), path, damaged, true, nil)
	require.NoError(t, err)
	nodeOn(shop, damaged)

	d, err := db.OpenMySQL(t.Context(), shared.MySQL, clock.System{})
	require.NoError(t, err)
	_, err = d.Exec(t.Context(), "CREATE TABLE orders AS SELECT 1 AS theirs")
	require.NoError(t, err)
	_, err = restore(t.Context(), path, shared, true, nil)
	require.ErrorContains(t, err, "another program's tables")
	_, err = d.Exec(t.Context(), "RENAME TABLE orders TO their_orders")
	require.NoError(t, errors.Join(err, d.Close()))
	assert.Equal(t, 1, countOf(t, restoredAs(t, shop, path, shared), "their_orders"))
	assert.NotContains(t, unzipped(t, backUp(t, shared)), "their_orders")
}
