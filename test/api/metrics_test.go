package api_test

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/jobs"
	"kaifan/internal/testkit/apitest"
)

func TestMetricsCountRequestsByPatternAndDescribeTheQueues(t *testing.T) {
	apitest.Each(t, func(t *testing.T, shop *Shop) {
		dish := shop.Owner.AddDish("面", 10)
		for range 3 { // The third is over the limit.
			shop.Do(at("GET /user/dish/", dish))
		}
		shop.Do("GET /admin/dish/7")
		shop.Do("GET /metrics").Refused(404, "request.no_route")
		require.NoError(t, shop.App.DB.InTx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
			add := func(subject int64) error { return shop.App.Jobs.Add(ctx, tx, "unhandled", subject, -time.Hour) }
			err := errors.Join(add(1), add(2), add(3))
			for subject, lastError := range []error{errors.New("timeout"), jobs.Later(time.Minute)} {
				err = errors.Join(err, tx.ExecOne(ctx, "UPDATE jobs SET last_error = ? WHERE subject = ?", lastError.Error(), subject+1))
			}
			return err
		}))

		const requests = `kaifan_http_request_duration_seconds_count`
		metrics := shop.Metrics()
		for series, want := range map[string]float64{
			requests + `{method="GET",route="/user/dish/:id",status="2xx"}`:  2,
			requests + `{method="GET",route="/user/dish/:id",status="4xx"}`:  1,
			requests + `{method="GET",route="/admin/dish/:id",status="4xx"}`: 1,
			requests + `{method="ANY",route="/*",status="4xx"}`:              1,

			"kaifan_cache_reads_total": 2, "kaifan_cache_loads_total": 1, "kaifan_limiter_refused_total": 1, "kaifan_sql_up": 1,
			"kaifan_refunds_failed": 0, "kaifan_tickets_waiting": 0, "kaifan_printers_failing": 0,
			`kaifan_jobs_unfinished{kind="unhandled"}`: 3, `kaifan_jobs_failing{kind="unhandled"}`: 1, `kaifan_jobs_failing{kind="payment.refund"}`: 0,
		} {
			if assert.Contains(t, metrics, series) {
				assert.Equal(t, want, metrics[series], series)
			}
		}
		assert.GreaterOrEqual(t, metrics[`kaifan_jobs_overdue_seconds{kind="unhandled"}`], 3600.0)
		assert.Positive(t, metrics[`kaifan_sql_connections_max{pool="write"}`])
	}, func(config *app.Config) {
		config.Metrics = true
		require.NoError(t, config.Limits.Set("visitors=2/1m"))
	})
}

func TestEveryPageHasItsSecurityHeaders(t *testing.T) {
	t.Parallel()
	shop := apitest.New(t, emptyStorage(t, "sqlite"))
	for _, page := range []string{"/", "/m/", "/swagger/index.html"} {
		served := shop.Do("GET " + page)
		policy := served.Header.Get("Content-Security-Policy")
		assert.Regexp(t, `default-src 'self';.*frame-ancestors 'self'`, policy, page)
		assert.NotRegexp(t, `script-src[^;]*unsafe`, policy, page)
		assert.Equal(t, "same-origin", served.Header.Get("Referrer-Policy"), page)
		for _, script := range regexp.MustCompile(`(?s)<script>(.*?)</script>`).FindAllSubmatch(served.Body, -1) {
			hash := sha256.Sum256(script[1])
			assert.Contains(t, policy, "'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'", page)
		}
	}
	for _, path := range []string{"/", "/swagger/swagger-ui.css", "/openapi.json", "/user/menu", "/nowhere", smallPicture(t, shop, 1)} {
		assert.Equal(t, "nosniff", shop.Do("GET "+path).Header.Get("X-Content-Type-Options"), path)
	}
}

func TestSwaggerUIHasItsFilesWhateverWasAskedFirst(t *testing.T) {
	t.Parallel()
	shop := apitest.New(t, emptyStorage(t, "sqlite"))
	assert.Equal(t, 404, shop.Do("GET /swagger/elsewhere/index.html").Status)
	links := regexp.MustCompile(`(?:href|src)="\./(.*?)"`).FindAllSubmatch(shop.Do("GET /swagger/index.html").Body, -1)
	require.NotEmpty(t, links)
	for _, link := range links {
		file := shop.Do("GET /swagger/" + string(link[1]))
		assert.Equal(t, 200, file.Status, "%s", link[1])
		assert.NotEmpty(t, file.Body, "%s", link[1])
	}
}
