package wechat

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/money"
)

var reader = &Pay{clock: clock.System{}, program: &Program{appID: "wx1"}}

// billOf has another program's payment, and then one of ours with its refund.
func billOf(goods, amount, fee string) string {
	row := func(program, state string) string {
		return "`" + strings.Join([]string{"2027-01-05 07:30:00", program, "4200", "P1", state, goods, "R1", fee, amount, amount}, ",`") + "\r\n"
	}
	return "\uFEFF交易时间,公众账号ID,微信订单号,商户订单号,交易状态,商品名称,商户退款单号,手续费,订单金额,申请退款金额\r\n" +
		row("wx2", "SUCCESS") + row("wx1", "SUCCESS") + row("wx1", "REFUND") + "总交易单数\r\n`3\r\n"
}

func FuzzABillIsReadToTheFenOrRefused(f *testing.F) {
	f.Add("牛肉面*1, 卤蛋", uint32(1990), int16(12))
	f.Add("总交易单数", uint32(1<<32-1), int16(-29))
	f.Add("a,`0.01", uint32(57), int16(0))
	f.Add("a\n总交易单数", uint32(57), int16(0))
	f.Fuzz(func(t *testing.T, goods string, amount uint32, fee int16) {
		lines, err := reader.readBill(billOf(goods, money.Fen(amount).String(), money.Fen(fee).String()+"000"))
		// Whether WeChat escapes such text is not known. It may get the bill refused, but never misread.
		if unescaped := strings.Contains(goods, ",`") || strings.ContainsAny(goods, "\r\n"); unescaped && err != nil {
			return
		}
		require.NoError(t, err)
		var read []string
		for _, line := range lines {
			read = append(read, fmt.Sprint(line.Number, line.IsRefund, int64(line.Amount), int64(line.Fee)))
		}
		assert.Equal(t, []string{fmt.Sprint("P1", false, amount, fee), fmt.Sprint("R1", true, amount, fee)}, read)
	})
}

func FuzzAnyFileGivesOnlyAmountsThatCanBeAddedUp(f *testing.F) {
	for _, amount := range []string{"19.90", "", "NaN", "Inf", "1e30"} {
		f.Add(billOf("面", amount, "0.12000"))
	}
	f.Add("总交易单数")
	f.Fuzz(func(t *testing.T, file string) {
		lines, err := reader.readBill(file)
		assert.False(t, err != nil && lines != nil, "a bill is taken whole or not at all")
		for _, line := range lines {
			assert.IsIncreasing(t, []money.Fen{-1e13, min(line.Amount, line.Fee), max(line.Amount, line.Fee) + 1, 1e13})
		}
	})
}
