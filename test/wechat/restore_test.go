package wechat_test

import (
	"errors"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/backup"
	"kaifan/internal/demo"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/wechattest"
	"kaifan/migrations"
)

func TestARestoredRefundAsksWeChatBeforeItIsSent(t *testing.T) {
	for name, sentSince := range map[string]bool{"sent after the backup": true, "never sent": false} {
		t.Run(name, func(t *testing.T) {
			s := one(t)
			o, path := s.portions(2), filepath.Join(t.TempDir(), "shop.backup")
			s.wx.Inject(func(wechattest.Operation) wechattest.Fault { return wechattest.Busy })
			s.refundOne(o).Data()
			_, err := s.Config.BackUp(t.Context(), path, false, nil)
			require.NoError(t, err)
			want := []wechattest.Operation{wechattest.RefundQuery, wechattest.Refund}
			if sentSince {
				s.wx.Inject(func(wechattest.Operation) wechattest.Fault { return wechattest.None })
				s.refunded(o)
				want = want[:1]
			}
			s.Stop()

			file, err := backup.Open(t.Context(), path, migrations.Files)
			require.NoError(t, err)
			_, err = s.Config.Restore(t.Context(), file, true)
			require.NoError(t, errors.Join(err, file.Close()))
			var mu sync.Mutex
			var calls []wechattest.Operation
			s.wx.Inject(func(op wechattest.Operation) wechattest.Fault {
				mu.Lock()
				defer mu.Unlock()
				if op == wechattest.Refund || op == wechattest.RefundQuery {
					calls = append(calls, op)
				}
				return wechattest.None
			})
			s.Clock.Advance(2 * time.Minute)
			s.restart()
			s.Owner = s.Staff("admin", demo.OwnerPassword)
			apitest.Eventually(t, "WeChat's word is recorded", func() bool { return s.count("refunds WHERE accept_time <> 0") == 1 })
			mu.Lock()
			assert.Equal(t, want, calls)
			mu.Unlock()
			s.refunded(o)
		})
	}
}
