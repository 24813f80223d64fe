package seckill_test

import (
	"encoding/base64"
	"fmt"
	"image/jpeg"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/seckill"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/servers"
)

func TestMain(m *testing.M) { servers.Main(m) }

// guardedSale is a sale with the default, a captcha, as one diner meets it.
type guardedSale struct {
	shop    *apitest.Shop
	diner   *apitest.Client
	id      int64
	exposer string
}

func newGuardedSale(shop *apitest.Shop, dish string) guardedSale {
	id := shop.Owner.OK("POST /admin/seckill", apitest.M{
		"dishId": shop.Owner.AddDish(dish, 18), "price": 9.9, "stock": 5, "beginTime": shop.Time(0), "endTime": shop.Time(time.Hour),
	}).Get("id").Int()
	return guardedSale{shop, shop.Diner("alice"), id, fmt.Sprintf("POST /user/seckill/%d/exposer", id)}
}

// solve fetches a captcha and returns its id and answer.
func (s guardedSale) solve() (string, int) {
	t, captcha := s.shop.T, s.diner.OK(fmt.Sprintf("GET /user/seckill/%d/captcha", s.id))
	encoded := strings.TrimPrefix(captcha.Get("image").String(), "data:image/jpeg;base64,")
	_, err := jpeg.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	require.NoError(t, err)
	id := captcha.Get("captchaId").String()
	return id, s.shop.App.SaleEngine.Answer(seckill.Buyer{SaleID: s.id, DinerID: s.diner.ID}, id)
}

func solution(id string, answer any) apitest.M { return apitest.M{"captchaId": id, "answer": answer} }

func TestACaptchaIsGoodForOneTryByItsDinerInItsSale(t *testing.T) {
	shop := apitest.New(t, app.Storage{DataDir: t.TempDir()})
	sale, other := newGuardedSale(shop, "奶茶"), newGuardedSale(shop, "蛋挞")
	refused := func(diner *apitest.Client, exposer string, body apitest.M) {
		t.Helper()
		diner.Do(exposer, body).Refused(422, "seckill.bad_captcha")
	}
	refused(sale.diner, sale.exposer, apitest.M{})

	id, answer := sale.solve()
	refused(sale.diner, sale.exposer, solution(id, answer+1))
	refused(sale.diner, sale.exposer, solution(id, answer))

	id, answer = sale.solve()
	refused(shop.Diner("bob"), sale.exposer, solution(id, answer))
	refused(sale.diner, other.exposer, solution(id, answer))
	path := sale.diner.OK(sale.exposer, solution(id, answer)).Get("path").String()
	refused(sale.diner, sale.exposer, solution(id, answer))
	assert.Equal(t, "won", sale.diner.OK(fmt.Sprintf("POST /user/seckill/%d/%s/execution", sale.id, path)).Get("state").String())

	id, answer = sale.solve()
	fullWidth := strings.Map(func(digit rune) rune { return digit - '0' + '０' }, strconv.Itoa(answer))
	sale.diner.OK(sale.exposer, solution(id, " "+fullWidth+"　"))

	id, answer = sale.solve()
	shop.Clock.Advance(2 * time.Minute)
	refused(sale.diner, sale.exposer, solution(id, answer))
}

func TestACaptchaWorksOnceAcrossNodesWithRedisUpOrDown(t *testing.T) {
	redis := servers.NewRedis(t)
	shop := apitest.New(t, app.Storage{MySQL: servers.MySQLDSN(t)}, func(config *app.Config) { config.Redis = redis.URL() })
	sale, urls := newGuardedSale(shop, "奶茶"), []string{shop.URL, shop.AnotherNode().URL}
	for range 2 {
		id, answer := sale.solve()
		sale.diner.At(urls[1]).OK(sale.exposer, solution(id, answer))
		sale.diner.Do(sale.exposer, solution(id, answer)).Refused(422, "seckill.bad_captcha")

		id, answer = sale.solve()
		var statuses []int
		for _, reply := range apitest.Together(6, func(i int) apitest.Reply { return sale.diner.At(urls[i%2]).Do(sale.exposer, solution(id, answer)) }) {
			statuses = append(statuses, reply.Status)
		}
		assert.ElementsMatch(t, []int{200, 422, 422, 422, 422, 422}, statuses)
		redis.Kill()
	}
}
