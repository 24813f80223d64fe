package wechat

import (
	"context"
	"crypto/sha1" //nolint:gosec // WeChat Pay chooses the hash.
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/money"
)

const (
	// billTime is when the day before's bill is ready.
	billTime clock.TimeOfDay = 10 * 60
	// billLife is within three months, however short they are.
	billLife = 87
)

// BillDays says that bills run from midnight in Beijing, and which are there to fetch.
func (p *Pay) BillDays() (calendar clock.Calendar, oldest, latest clock.Day) {
	latest = clock.Calendar{Zone: beijing, Cutoff: billTime}.Day(clock.Now(p.clock)).Add(-1)
	return clock.Calendar{Zone: beijing}, latest.Add(1 - billLife), latest
}

// Bill returns this mini-program's lines of the merchant's trade bill.
func (p *Pay) Bill(ctx context.Context, day clock.Day) ([]payment.BillLine, error) {
	var offer struct {
		URL  string `json:"download_url"`
		Hash string `json:"hash_value"`
	}
	switch err := p.call(ctx, "/v3/bill/tradebill?bill_date="+string(day)+"&bill_type=ALL", nil, &offer); {
	case refusalCode(err) == "NO_STATEMENT_EXIST":
		return nil, nil
	case err != nil:
		return nil, err
	}
	address, err := url.Parse(offer.URL)
	if err != nil {
		return nil, errors.New("the bill's address cannot be read")
	}
	// Signed requests go only to the configured host. The file is unsigned, but its hash was not.
	file, err := p.send(ctx, address.RequestURI(), nil)
	if err == nil {
		err = failureOf(file)
	}
	if err != nil {
		return nil, fmt.Errorf("download the bill: %w", err)
	}
	if sum := sha1.Sum(file.body); !strings.EqualFold(hex.EncodeToString(sum[:]), offer.Hash) { //nolint:gosec // As above.
		return nil, errors.New("the bill does not match its hash")
	}
	return p.readBill(string(file.body))
}

// readBill finds columns by name, since accounts differ in them. A field starts with a backtick,
// so a comma inside one does no harm. The details end at the summary's header, which has none.
func (p *Pay) readBill(file string) (lines []payment.BillLine, err error) {
	rows := strings.FieldsFunc(strings.TrimPrefix(file, "\uFEFF"), func(r rune) bool { return r == '\r' || r == '\n' })
	summary := len(rows) - 1 // From the end, where no goods' name can pass for it.
	for summary > 0 && !strings.HasPrefix(rows[summary], "总交易单数") {
		summary--
	}
	if summary < 1 {
		return nil, errors.New("the bill has no header or no summary")
	}
	names := strings.Split(rows[0], ",")
	for i, text := range rows[1:summary] {
		row := billRow{names: names, fields: strings.Split(strings.TrimPrefix(text, "`"), ",`")}
		if row.text("公众账号ID") != p.program.appID && row.err == nil {
			continue
		}
		line := row.line()
		line.Time = p.instant(row.text("交易时间"))
		if len(row.fields) != len(names) {
			row.err = fmt.Errorf("it has %d fields for %d columns", len(row.fields), len(names))
		}
		if row.err != nil {
			return nil, fmt.Errorf("row %d of the bill: %w", i+1, row.err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// billRow reads fields by column name, and remembers a failure.
type billRow struct {
	names, fields []string
	err           error
}

func (r *billRow) line() payment.BillLine {
	line := payment.BillLine{Fee: r.yuan("手续费")}
	line.Reference = r.text("微信订单号")
	switch state := r.text("交易状态"); state {
	case "REFUND":
		line.IsRefund, line.Number, line.Amount = true, r.text("商户退款单号"), r.yuan("申请退款金额", "退款金额")
	case "SUCCESS":
		line.Number, line.Amount = r.text("商户订单号"), r.yuan("订单金额", "总金额", "应结订单金额")
	default:
		r.err = errors.Join(r.err, fmt.Errorf("its state is %q", state))
	}
	return line
}

// text returns the field of the first of the columns that the bill has.
func (r *billRow) text(columns ...string) string {
	for _, column := range columns {
		if i := slices.Index(r.names, column); i >= 0 && i < len(r.fields) {
			return strings.TrimSpace(r.fields[i])
		}
	}
	r.err = fmt.Errorf("it has no %s", columns[0])
	return ""
}

// yuan rounds to the fen, because fees are written with five decimals.
func (r *billRow) yuan(columns ...string) money.Fen {
	yuan, err := strconv.ParseFloat(r.text(columns...), 64)
	if sane := math.Abs(yuan) < 1e10; (err != nil || !sane) && r.err == nil {
		r.err = fmt.Errorf("its %s is no amount", columns[0])
	}
	return money.Fen(math.Round(yuan * 100))
}
