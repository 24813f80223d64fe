package wechattest

import (
	"crypto/sha1" //nolint:gosec // It is WeChat Pay's choice.
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

var billColumns = strings.Fields(`交易时间 公众账号ID 商户号 特约商户号 设备号 微信订单号 商户订单号 用户标识 交易类型 交易状态 付款银行 货币种类
	应结订单金额 代金券金额 微信退款单号 商户退款单号 退款金额 充值券退款金额 退款类型 退款状态 商品名称 商户数据包 手续费 费率 订单金额 申请退款金额 费率备注`)

// Fee is 0.6% of an amount, to the nearest fen.
func Fee(fen int64) int64 { return (fen*6 + 500) / 1000 }

func yuan(fen int64) string { return fmt.Sprintf("%d.%02d", fen/100, fen%100) }

func (w *WeChat) offerBill(in request) answer {
	day, err := time.ParseInLocation(time.DateOnly, in.URL.Query().Get("bill_date"), beijing)
	switch {
	case err != nil || in.URL.Query().Get("bill_type") != "ALL" || in.URL.Query().Has("tar_type"):
		return w.violation(in, "only a day's plain bill of everything is offered here")
	case w.now().Before(day.Add(34*time.Hour)) || day.Before(w.now().AddDate(0, -3, 0)):
		return w.violation(in, "it asks before 10:00 the next day, or after three months")
	case w.rules.LateBill:
		return refusal(http.StatusBadRequest, "STATEMENT_CREATING", "账单生成中")
	}
	file := w.billOf(day)
	if file == nil {
		return refusal(http.StatusBadRequest, "NO_STATEMENT_EXIST", "账单文件不存在")
	}
	token := w.id("bill")
	w.files[token] = file
	return ok(M{
		"download_url": w.URL + "/v3/billdownload/file?token=" + token,
		"hash_type":    "SHA1", "hash_value": fmt.Sprintf("%x", sha1.Sum(file)), //nolint:gosec // As above.
	})
}

func (w *WeChat) download(in request) answer {
	if file, offered := w.files[in.URL.Query().Get("token")]; offered {
		return answer{http.StatusOK, file}
	}
	return w.violation(in, "the token is wrong")
}

// billOf gives an older account's bill neither a byte order mark nor carriage returns.
func (w *WeChat) billOf(day time.Time) []byte {
	columns, mark, newline := billColumns, "\uFEFF", "\r\n"
	if w.rules.OldBill {
		columns, mark, newline = billColumns[:24], "", "\n"
	}
	var rows []string
	add := func(at time.Time, trade *Trade, fields map[string]string) {
		if at.Before(day) || !at.Before(day.AddDate(0, 0, 1)) {
			return
		}
		fields["交易时间"], fields["公众账号ID"], fields["商户号"] = at.In(beijing).Format(time.DateTime), trade.AppID, MerchantID
		fields["微信订单号"], fields["商户订单号"], fields["商品名称"], fields["费率"] = trade.Reference, trade.Number, trade.Description, "0.60%"
		row := make([]string, len(columns))
		for i, column := range columns {
			row[i] = "`" + fields[column]
		}
		rows = append(rows, strings.Join(row, ","))
	}
	for _, t := range w.trades {
		add(t.Paid, t, map[string]string{
			"交易状态": "SUCCESS", "应结订单金额": yuan(t.Total), "订单金额": yuan(t.Total), "手续费": yuan(Fee(t.Total)) + "000",
			"商户退款单号": "0", "退款金额": "0.00", "申请退款金额": "0.00",
		})
	}
	for _, r := range w.refunds {
		add(r.Accepted, r.trade, map[string]string{
			"交易状态": "REFUND", "应结订单金额": "0.00", "订单金额": "0.00", "手续费": "-" + yuan(Fee(r.Amount)) + "000",
			"商户退款单号": r.Number, "退款金额": yuan(r.Amount), "申请退款金额": yuan(r.Amount), "退款状态": "PROCESSING",
		})
	}
	if rows == nil {
		return nil
	}
	slices.Sort(rows)
	lines := slices.Concat([]string{mark + strings.Join(columns, ",")}, rows, []string{"总交易单数", fmt.Sprintf("`%d", len(rows)), ""})
	return []byte(strings.Join(lines, newline))
}
