package api_test

import (
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/demo"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/printertest"
	"kaifan/internal/ticket"
)

const listPrinters = "GET /admin/printer/list"

// kitchen is a real shop with a dish, a diner and two stand-ins, which are all that it can reach.
type kitchen struct {
	*Shop
	t     *testing.T
	wired *printertest.ESCPOS
	cloud *printertest.Feie
	diner *Client
	dish  int64
}

func newKitchen(t *testing.T, storage app.Storage, options ...apitest.Option) *kitchen {
	k := &kitchen{t: t, wired: printertest.NewESCPOS(t), cloud: printertest.NewFeie(t)}
	k.Shop = apitest.New(t, storage, append([]apitest.Option{apitest.Real, func(config *app.Config) {
		config.Provider = demo.Provider{}
		config.Printing = ticket.Reach{FeieURL: k.cloud.URL, MayDial: func(to netip.AddrPort) bool { return to == k.wired.Address }}
	}}, options...)...)
	k.dish = k.Owner.AddDish("红烧牛肉面", 28)
	k.diner = k.AsDiner(k.OK("POST /user/user/register", M{"phone": "13800138000", "password": "rice-and-noodles"}))
	return k
}

func eachKitchen(t *testing.T, test func(t *testing.T, k *kitchen)) {
	t.Parallel()
	for name, storage := range apitest.Storages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newKitchen(t, storage(t)))
		})
	}
}

func oneKitchen(t *testing.T, options ...apitest.Option) *kitchen {
	t.Parallel()
	return newKitchen(t, app.Storage{DataDir: t.TempDir()}, options...)
}

func (k *kitchen) addWired() int64 {
	return k.Owner.OK("POST /admin/printer", M{"kind": "escpos", "name": "后厨", "address": k.wired.Address.String()}).Get("id").Int()
}

func (k *kitchen) addCloud(key string) int64 {
	printer := M{"kind": "feie", "name": "前台", "user": printertest.FeieUser, "key": key, "serial": printertest.FeieSerial}
	return k.Owner.OK("POST /admin/printer", printer).Get("id").Int()
}

func (k *kitchen) accepted(more ...M) Order {
	return k.Owner.Advance(k.diner.Pay(k.diner.Order(k.dish, more...), handover), 3)
}

func (k *kitchen) state(id int64) gjson.Result {
	return k.Owner.OK(listPrinters).Get(fmt.Sprintf("#(id==%d)", id))
}

// fails waits until the console would say why a printer is stuck.
func (k *kitchen) fails(id int64, reason string) {
	k.t.Helper()
	apitest.Eventually(k.t, "the printer fails with "+reason, func() bool { return strings.Contains(k.state(id).Get("failure.en").Str, reason) })
}

func (k *kitchen) drains(id int64) {
	k.t.Helper()
	apitest.Eventually(k.t, "the queue is empty", func() bool { return k.state(id).Get("waiting").Int() == 0 })
	has(k.t, k.state(id), M{"failure": nil})
}

// mend changes a stand-in's mood and skips the wait before the retry.
func (k *kitchen) mend(printer interface{ Set(printertest.Mood) }, mood printertest.Mood) {
	printer.Set(mood)
	k.Clock.Advance(5 * time.Second)
}

func (k *kitchen) inBrowser(o Order, query string) (text string) {
	for _, line := range k.Owner.OK(o.Path("GET /admin/order/ticket/%d?") + query).Get("#.text").Array() {
		text += line.Str + "\n"
	}
	return text
}

func TestOneLayoutReachesEveryPrinterOnAcceptanceReprintAndCancellation(t *testing.T) {
	eachKitchen(t, func(t *testing.T, k *kitchen) {
		wired, cloud := k.addWired(), k.addCloud(printertest.FeieKey)
		k.diner.OK(cartAdd, M{"dishId": k.Owner.AddDish("Cola", 5), "number": 12})
		remark := "少辣\x1bp\x00\x1dV\x42<CUT><PLUGIN>\n已付款😀"
		o := k.diner.Pay(k.diner.Order(k.dish, M{"mode": "delivery", "addressBookId": k.diner.AddAddress(), "remark": remark}), handover)
		k.Owner.Do(o.Path("POST /admin/order/reprint/%d")).Refused(409, "order.wrong_state")
		k.Owner.Do(o.Path("GET /admin/order/ticket/%d?columns=32")).Refused(409, "order.wrong_state")
		k.Owner.OK("PUT /admin/order/rejection", M{"id": k.diner.Pay(k.diner.Order(k.dish), handover).ID})

		k.Owner.Advance(o, 3)
		first, again := k.inBrowser(o, "columns=32"), k.inBrowser(o, "columns=32&reprint=true")
		assert.Equal(t, strings.Join([]string{
			"#1 外送", "开饭",
			"--------------------------------",
			"备注：少辣pVB＜CUT＞＜PLUGIN＞",
			"      已付款?",
			"--------------------------------",
			"Cola                  x12  60.00",
			"红烧牛肉面             x1  28.00",
			"--------------------------------",
			"打包费                     13.00",
			"配送费                      6.00",
			"合计                      107.00",
			"待收款 ￥107.00",
			"--------------------------------",
			"顾客：李女士 13800138000", "地址：桂花巷 8 号", "餐具：不需要",
			"下单：" + k.Owner.Details(o).Get("orderTime").Str[:16], "单号：" + o.Number, "",
		}, "\n"), first)
		assert.Equal(t, "【补打】\n"+first, again)
		assert.Contains(t, k.inBrowser(o, "columns=48"), "红烧牛肉面"+strings.Repeat(" ", 29)+"x1  28.00\n")

		k.Owner.Hire("clerk").OK(o.Path("POST /admin/order/reprint/%d"))
		k.Owner.OK("PUT /admin/order/cancel", M{"id": o.ID, "cancelReason": "顾客电话取消"})
		slip := k.inBrowser(o, "columns=32")
		assert.Regexp(t, `(?s)^【订单已取消】\n#1 外送\n.*原因：顾客电话取消\n.*红烧牛肉面`, slip)
		k.drains(wired)
		k.drains(cloud)
		assert.Equal(t, []string{first, again, slip}, k.wired.Tickets())
		assert.Equal(t, []string{first, again, slip}, k.cloud.Tickets())
	})
}

func TestTicketsOutlastAFaultAndARestartAndPrintOnceInOrderFromTwoNodes(t *testing.T) {
	eachKitchen(t, func(t *testing.T, k *kitchen) {
		k.wired.Set(printertest.Offline)
		printer := k.addWired()
		var numbers []string
		for range 4 {
			numbers = append(numbers, k.accepted().Number)
		}
		k.fails(printer, "cannot be reached")
		k.mend(k.wired, printertest.NoPaper)
		k.fails(printer, "out of paper")
		has(t, k.Owner.Hire("clerk").OK(listPrinters), M{"0.waiting": 4, "0.failure.zh": "缺纸", "0.address": ""})

		k.Stop()
		k.Shop = k.AnotherNode()
		k.diner = k.diner.At(k.URL)
		nodes := []*Shop{k.Shop, k.AnotherNode()}
		var later []Order
		for range 6 {
			later = append(later, k.diner.Pay(k.diner.Order(k.dish), online))
		}
		k.mend(k.wired, printertest.Ready)
		replies := apitest.Together(len(later), func(i int) Reply { return nodes[i%2].Owner.Do("PUT /admin/order/confirm", M{"id": later[i].ID}) })
		require.Equal(t, map[string]int{"ok": len(later)}, outcomes(replies))
		k.drains(printer)

		printed := regexp.MustCompile(`单号：(\w+)`).FindAllStringSubmatch(strings.Join(k.wired.Tickets(), ""), -1)
		var got []string
		for _, match := range printed {
			got = append(got, match[1])
		}
		require.Len(t, got, 10)
		assert.Equal(t, numbers, got[:4])
		for _, o := range later {
			assert.Contains(t, got[4:], o.Number)
		}
		assert.NotContains(t, strings.Join(k.wired.Tickets(), ""), "【")
	})
}

func TestAStalledPrinterHoldsUpNoOtherPrinterAndNoRefund(t *testing.T) {
	k := oneKitchen(t)
	k.cloud.Set(printertest.Stalled)
	cloud, wired := k.addCloud(printertest.FeieKey), k.addWired()
	k.Owner.OK("PUT /admin/shop/settings", M{"autoAccept": true})
	o := k.diner.Pay(k.diner.Order(k.dish), online)
	apitest.Eventually(t, "Feie is called", func() bool { return k.cloud.Calls() == 1 })

	k.Owner.OK("PUT /admin/order/cancel", M{"id": o.ID})
	awaits(t, k.Shop, o, "refunds.0.state", "done")
	k.drains(wired)
	require.Len(t, k.wired.Tickets(), 2)
	assert.Contains(t, k.wired.Tickets()[0], "已付款")
	has(t, k.state(cloud), M{"waiting": 2, "failure": nil})
	assert.Equal(t, 1, k.cloud.Calls(), "the first call is still open")
}

func TestFeiesFailuresAreExplainedWithoutItsKeyAndADoubtfulRetryIsMarked(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = log.Close() })
	k := oneKitchen(t, func(config *app.Config) {
		config.Metrics = true
		config.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	cloud := k.addCloud("wrongUKEY42")
	k.Owner.OK(fmt.Sprintf("POST /admin/printer/%d/test", cloud))
	k.fails(cloud, "(-3: 签名错误 …)")
	k.cloud.Set(printertest.Offline)
	k.Owner.OK("PUT /admin/printer", M{"id": cloud, "key": " " + printertest.FeieKey})
	k.Owner.OK("PUT /admin/printer", M{"id": cloud, "columns": 48})
	k.mend(k.cloud, printertest.Offline)
	k.fails(cloud, "offline")
	k.mend(k.cloud, printertest.NoPaper)
	k.fails(cloud, "lack of paper")
	k.mend(k.cloud, printertest.RefusesTickets)
	k.fails(cloud, "(-2: ")
	metrics := k.Metrics()
	assert.Equal(t, []float64{1, 1}, []float64{metrics["kaifan_tickets_waiting"], metrics["kaifan_printers_failing"]})
	assert.Empty(t, k.cloud.Tickets())
	k.mend(k.cloud, printertest.LosesReply)
	k.fails(cloud, "cannot be reached")
	k.mend(k.cloud, printertest.Ready)
	k.drains(cloud)

	tickets := k.cloud.Tickets()
	assert.Regexp(t, `^【测试页】\n前台\n-{48}\n`, tickets[0])
	assert.Regexp(t, `^【测试页】\n【可能重复】\n`, tickets[len(tickets)-1])
	logged, err := os.ReadFile(log.Name())
	require.NoError(t, err)
	assert.Contains(t, string(logged), "a printer is not printing")
	trail := k.Owner.OK("GET /admin/audit/page?action=printer")
	has(t, trail, M{"total": 3})
	assert.NotContains(t, string(logged)+trail.Raw+k.Owner.OK(listPrinters).Raw, "UKEY42")
}

func TestALongOrderGoesToFeieInParts(t *testing.T) {
	k := oneKitchen(t)
	cloud, category := k.addCloud(printertest.FeieKey), k.Owner.AddCategory(1)
	for i := range 45 {
		k.diner.OK(cartAdd, M{"dishId": k.Owner.AddDish(fmt.Sprint(strings.Repeat("菜", 28), i), 1, M{"categoryId": category})})
	}
	o := k.accepted()
	k.drains(cloud)
	require.Len(t, k.cloud.Tickets(), 2)
	assert.Equal(t, k.inBrowser(o, "columns=32"), strings.Replace(strings.Join(k.cloud.Tickets(), ""), "（接上张）\n", "", 1))
}

func TestNoTextGoesToWhatIsNotAPrinter(t *testing.T) {
	k := oneKitchen(t)
	other := printertest.NewESCPOS(t)
	blames(t, k.Owner.Do("POST /admin/printer", M{"kind": "escpos", "name": "别处", "address": other.Address.String()}), "address")

	printer := k.addWired()
	k.Owner.Hire("manager").Do("PUT /admin/printer", M{"id": printer, "address": "localhost"}).Refused(403, "auth.forbidden")
	// The form takes a name only with a printing port, which a test cannot count on having.
	_, err := k.App.DB.Exec(t.Context(), "UPDATE printers SET address = ?", fmt.Sprint("localhost:", other.Address.Port()))
	require.NoError(t, err)
	k.accepted()
	k.fails(printer, "not a printing port")
	assert.Zero(t, other.Calls())

	k.wired.Set(printertest.WebServer)
	k.Owner.OK("PUT /admin/printer", M{"id": printer, "address": k.wired.Address.String()})
	k.mend(k.wired, printertest.WebServer)
	k.fails(printer, "not a receipt printer")
	assert.Empty(t, k.wired.Tickets())

	k.mend(k.wired, printertest.Mute)
	k.drains(printer)
	assert.Len(t, k.wired.Tickets(), 1)
}

func TestDiscardedTicketsNeverPrintAndAPrinterThatIsOffCostsNoQuery(t *testing.T) {
	eachKitchen(t, func(t *testing.T, k *kitchen) {
		printingQueries := func() int32 {
			var count atomic.Int32
			o := k.diner.Pay(k.diner.Order(k.dish), online)
			for _, operation := range []string{"PUT /admin/order/confirm", "PUT /admin/order/cancel"} {
				has(t, observed(k.Shop, k.Owner, operation, o.Path(`{"id":%d}`), func(query string) {
					if strings.Contains(query, "print") {
						count.Add(1)
					}
				}), M{"code": 1})
			}
			return count.Load()
		}
		assert.Zero(t, printingQueries())
		k.wired.Set(printertest.NoPaper)
		printer := k.addWired()
		assert.Positive(t, printingQueries())
		k.fails(printer, "out of paper")

		k.Owner.OK(fmt.Sprintf("DELETE /admin/printer/%d/tickets", printer))
		k.Owner.OK("PUT /admin/printer", M{"id": printer, "status": 0})
		assert.Zero(t, printingQueries())
		k.Owner.Do(k.accepted().Path("POST /admin/order/reprint/%d")).Refused(409, "printer.none")
		k.mend(k.wired, printertest.Ready)
		test := fmt.Sprintf("POST /admin/printer/%d/test", printer)
		k.Owner.OK(test)
		k.drains(printer)
		assert.True(t, slices.EqualFunc(k.wired.Tickets(), []string{"【测试页】"}, strings.HasPrefix), k.wired.Tickets())

		k.wired.Set(printertest.NoPaper)
		k.Owner.OK(test)
		k.Owner.OK(at("DELETE /admin/printer/", printer))
		assert.Equal(t, "[]", k.Owner.OK(listPrinters).Raw)
	})
}

func TestACounterOrderPrintsAsItIsRungUp(t *testing.T) {
	k := oneKitchen(t)
	printer := k.addWired()
	for _, cashTaken := range []bool{true, false} {
		k.Owner.OK("POST /admin/order/counter", M{"mode": "pickup", "items": []M{{"dishId": k.dish}}, "cashTaken": cashTaken})
	}
	k.drains(printer)
	require.Len(t, k.wired.Tickets(), 2)
	assert.Regexp(t, `(?s)^#1 自取\n.*\n已付款\n`, k.wired.Tickets()[0])
	assert.Regexp(t, `(?s)^#2 自取\n.*\n待收款 ￥29.00\n`, k.wired.Tickets()[1])
}

func TestTheDemoContactsNoPrinter(t *testing.T) {
	k := oneKitchen(t, func(config *app.Config) { config.Demo = true })
	wired, cloud := k.addWired(), k.addCloud(printertest.FeieKey)
	k.accepted()
	k.Owner.OK(fmt.Sprintf("POST /admin/printer/%d/test", cloud))
	k.drains(wired)
	k.drains(cloud)
	assert.Zero(t, k.wired.Calls()+k.cloud.Calls())
}
