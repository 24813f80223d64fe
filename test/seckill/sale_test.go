package seckill_test

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kaifan/internal/app"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/db"
	"kaifan/internal/seckill"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/servers"
)

type M = apitest.M

// stall is a shop with one dish, tea at 18.
type stall struct {
	*apitest.Shop
	// redis is nil where the shop has none.
	redis *servers.Redis
	tea   int64
}

// setups are the ways that a shop can be run.
var setups = map[string]func(*testing.T, ...apitest.Option) stall{
	"embedded": func(t *testing.T, options ...apitest.Option) stall {
		return newStall(t, app.Storage{DataDir: t.TempDir()}, nil, options)
	},
	"mysql": func(t *testing.T, options ...apitest.Option) stall {
		return newStall(t, app.Storage{MySQL: servers.MySQLDSN(t)}, nil, options)
	},
	"redis": gatedStall,
}

var (
	oneNode  = []string{"embedded", "redis"}
	twoNodes = []string{"mysql", "redis"}
)

func gatedStall(t *testing.T, options ...apitest.Option) stall {
	return newStall(t, app.Storage{MySQL: servers.MySQLDSN(t)}, servers.NewRedis(t), options)
}

func newStall(t *testing.T, storage app.Storage, redis *servers.Redis, options []apitest.Option) stall {
	if redis != nil {
		options = append([]apitest.Option{func(config *app.Config) { config.Redis = redis.URL() }}, options...)
	}
	shop := apitest.New(t, storage, options...)
	return stall{shop, redis, shop.Owner.AddDish("珍珠奶茶", 18)}
}

func each(t *testing.T, names []string, test func(*testing.T, stall), options ...apitest.Option) {
	t.Parallel()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, setups[name](t, options...))
		})
	}
}

// terms offers the tea at 9.90 for an hour from now, without a captcha, unless more says otherwise.
func (s stall) terms(stock int, more ...M) M {
	terms := M{"dishId": s.tea, "price": 9.9, "stock": stock, "beginTime": s.Time(0), "endTime": s.Time(time.Hour), "captcha": false}
	for _, fields := range more {
		maps.Copy(terms, fields)
	}
	return terms
}

// open creates a sale. With Redis it waits for the gate, so that purchases go through the queue.
func (s stall) open(stock int, more ...M) sale {
	s.T.Helper()
	created := s.announce(stock, more...)
	created.awaitGate(s.redis)
	return created
}

func (s stall) announce(stock int, more ...M) sale {
	s.T.Helper()
	return sale{s.Owner.OK("POST /admin/seckill", s.terms(stock, more...)).Get("id").Int(), s.Owner}
}

func (s stall) diners(count int) []*apitest.Client {
	diners := make([]*apitest.Client, count)
	for i := range diners {
		diners[i] = s.Diner(fmt.Sprint("diner", i))
	}
	return diners
}

// execute buys as a diner who is past the path, the sold-out flag and the limiter.
func (s stall) execute(of sale, dinerID int64) (seckill.Result, error) {
	return s.App.SaleEngine.Execute(s.as(dinerID), seckill.Purchase{SaleID: of.id})
}

func (s stall) as(dinerID int64) context.Context {
	return actor.With(s.T.Context(), &actor.Actor{Kind: actor.Diner, ID: dinerID})
}

type sale struct {
	id    int64
	owner *apitest.Client
}

// at fills the sale's id into an operation.
func (s sale) at(operation string) string { return fmt.Sprintf(operation, s.id) }

func (s sale) standing() gjson.Result { return s.owner.OK(s.at("GET /admin/seckill/%d")) }

// counts returns sold, paid and remaining, as "[2,1,8]".
func (s sale) counts() string { return s.standing().Get("[sold,paid,remaining]").Raw }

func (s sale) path(diner *apitest.Client) string {
	diner.T.Helper()
	return diner.OK(s.at("POST /user/seckill/%d/exposer"), M{}).Get("path").String()
}

func (s sale) execution(path string) string {
	return fmt.Sprintf("POST /user/seckill/%d/%s/execution", s.id, path)
}

func (s sale) buy(diner *apitest.Client, body ...any) apitest.Reply {
	diner.T.Helper()
	return diner.Do(s.execution(s.path(diner)), body...)
}

func (s sale) result(diner *apitest.Client) gjson.Result {
	diner.T.Helper()
	return diner.OK(s.at("GET /user/seckill/%d/result"))
}

// outcome polls until the diner is no longer queued.
func (s sale) outcome(diner *apitest.Client) (result gjson.Result) {
	diner.T.Helper()
	apitest.Eventually(diner.T, "the diner leaves the queue", func() bool {
		result = s.result(diner)
		return result.Get("state").String() != "queued"
	})
	return result
}

// win buys once, and requires a win.
func (s sale) win(diner *apitest.Client, body ...any) apitest.Order {
	diner.T.Helper()
	s.buy(diner, body...).Data()
	return s.wonOrder(diner)
}

// winOnceFree keeps trying through "sold out", which a node may say for a moment after a unit is freed.
func (s sale) winOnceFree(diner *apitest.Client) apitest.Order {
	diner.T.Helper()
	execution := s.execution(s.path(diner))
	apitest.Eventually(diner.T, "the free unit is on sale", func() bool { return diner.Do(execution).Succeeded() })
	return s.wonOrder(diner)
}

func (s sale) wonOrder(diner *apitest.Client) apitest.Order {
	diner.T.Helper()
	result := s.outcome(diner)
	require.Equal(diner.T, "won", result.Get("state").String(), result.Raw)
	return apitest.Order{ID: result.Get("orderId").Int(), Number: result.Get("orderNumber").String()}
}

func (s sale) awaitGate(redis *servers.Redis) {
	if redis == nil {
		return
	}
	apitest.Eventually(s.owner.T, "the sale has a gate", func() bool { return keyEnding(s.owner.T, redis, s.at("{seckill}:%d:gate")) != "" })
}

// keyEnding returns the key with that ending, or "".
func keyEnding(t testing.TB, redis *servers.Redis, ending string) string {
	for _, key := range command(t, redis, "KEYS", "*"+ending).([]any) {
		return key.(string)
	}
	return ""
}

func streamKey(t testing.TB, redis *servers.Redis) string {
	return keyEnding(t, redis, "{seckill}:entries")
}

func command(t testing.TB, redis *servers.Redis, args ...any) any {
	t.Helper()
	reply, err := redis.Do(args...)
	require.NoError(t, err, args)
	return reply
}

// stallWriters holds the sale's row, so that entries are queued and none is written until resume.
func (s sale) stallWriters(d *db.DB) (resume func()) {
	t := s.owner.T
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	held, ended := make(chan struct{}), make(chan error, 1)
	go func() {
		ended <- d.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
			if err := tx.ExecOne(ctx, "UPDATE sales SET sold = sold WHERE id = ?", s.id); err != nil {
				return err
			}
			close(held)
			<-ctx.Done()
			return ctx.Err()
		})
	}()
	select {
	case <-held:
	case err := <-ended:
		require.NoError(t, err)
	}
	return sync.OnceFunc(func() {
		cancel()
		<-ended //nolint:errcheck // Cancelling is how the hold is ended.
	})
}

// inParallel runs count calls over 64 goroutines.
func inParallel(count int, call func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range 64 {
		workers.Go(func() {
			for i := int(next.Add(1)); i <= count; i = int(next.Add(1)) {
				call(i - 1)
			}
		})
	}
	workers.Wait()
}
