package dayclose

import (
	"fmt"
	"time"

	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/errs"
	wb "kaifan/internal/platform/workbook"
)

var (
	methodNames = map[payment.Method]errs.Text{
		payment.Cash: {ZH: "当面收款", EN: "Paid in person"}, payment.WeChat: {ZH: "微信支付", EN: "WeChat Pay"}, payment.Demo: {ZH: "模拟支付", EN: "Pretend payment"},
	}
	causeNames = map[Cause]errs.Text{
		StillOpen:      {ZH: "未完成的订单", EN: "Not yet completed"},
		Cancelled:      {ZH: "已取消的订单", EN: "Cancelled orders"},
		OtherDaysOrder: {ZH: "其他营业日的订单", EN: "Orders of other days"},
		Surplus:        {ZH: "重复支付", EN: "Paid twice"},
		Uncollected:    {ZH: "已完成但未收款", EN: "Never collected"},
		MovedOtherDay:  {ZH: "在其他日子收退的款", EN: "Moved on other days"},
	}
)

// Workbook lays a close out as an .xlsx file.
func (s *Service) Workbook(c Snapshot, language errs.Language) ([]byte, error) {
	p := printer{language: language, zone: s.calendar().Zone}
	p.summary(c)
	p.parts(p.say("按支付方式", "By payment method"), c.Figures.ByMethod, func(key string) string { return methodNames[payment.Method(key)].In(language) })
	p.parts(p.say("按用餐方式", "By type"), c.Figures.ByMode, func(key string) string { return order.Mode(key).Name().In(language) })
	p.parts(p.say("按渠道", "By channel"), c.Figures.ByChannel, func(key string) string { return order.Channel(key).Name().In(language) })
	p.parts(p.say("现金经手人", "Cash by employee"), c.Figures.ByEmployee, func(name string) string { return name })
	p.bridge(c.Figures)
	p.refunds(c.Figures)
	p.open(c.Figures)
	return wb.Report(7, 23, p.rows)
}

// printer gathers a workbook's rows.
type printer struct {
	language errs.Language
	zone     *time.Location
	rows     [][]wb.Cell
}

func (p *printer) say(zh, en string) string { return errs.Text{ZH: zh, EN: en}.In(p.language) }

func (p *printer) label(zh, en string) wb.Cell { return wb.Label(p.say(zh, en)) }

func (p *printer) row(cells ...wb.Cell) { p.rows = append(p.rows, cells) }

func (p *printer) summary(c Snapshot) {
	p.row(wb.Title(p.say("日结单 ", "Day close ") + string(c.Day)))
	p.row(p.label("从", "From"), wb.Time(c.Begin.In(p.zone)), p.label("至", "Until"), wb.Time(c.End.In(p.zone)))
	p.row(p.label("日结时间", "Closed"), wb.Time(c.Time.In(p.zone)), p.label("操作人", "By"), wb.Text(c.EmployeeName), p.label("版次", "Revision"), wb.Count(c.Revision))
	p.row(p.label("收款", "Received"), wb.Yuan(c.Figures.Total.Received), p.label("退款", "Refunded"), wb.Yuan(c.Figures.Total.Refunded), p.label("实收", "Net"), wb.Yuan(c.Net))
	p.row(wb.Heading(p.say("现金", "Cash")))
	p.row(p.label("备用金", "Opening float"), wb.Yuan(c.OpeningFloat), p.label("现金收款", "Cash taken"), wb.Yuan(c.Figures.Cash.Received),
		p.label("现金退款", "Cash returned"), wb.Yuan(c.Figures.Cash.Refunded))
	p.row(p.label("应有现金", "Cash expected"), wb.Yuan(c.CashExpected), p.label("实点现金", "Cash counted"), wb.Yuan(c.CashCounted),
		p.label("长短款", "Over or short"), wb.Yuan(c.CashOver))
	if c.Note != "" {
		p.row(wb.Text(c.Note))
	}
}

func (p *printer) parts(heading string, parts []Part, name func(key string) string) {
	p.row(wb.Heading(heading))
	p.row(wb.Label(""), p.label("收款笔数", "Payments"), p.label("收款", "Received"), p.label("退款笔数", "Refunds"), p.label("退款", "Refunded"), p.label("实收", "Net"))
	for _, part := range parts {
		p.row(wb.Text(name(part.Key)), wb.Count(part.Payments), wb.Yuan(part.Received), wb.Count(part.Refunds), wb.Yuan(part.Refunded), wb.Yuan(part.Net))
	}
}

// orders heads a list of orders, and says if it has been cut short.
func (p *printer) orders(heading string, count int, labels ...wb.Cell) {
	if count > MaxListed {
		heading += fmt.Sprintf(p.say("（共 %d 条，列出前 %d 条）", " (%d, of which the first %d)"), count, MaxListed)
	}
	p.row(wb.Heading(heading))
	p.row(append([]wb.Cell{p.label("订单号", "Order number"), p.label("营业日与取餐号", "Day and pickup no.")}, labels...)...)
}

func (p *printer) order(o Subject, cells ...wb.Cell) {
	p.row(append([]wb.Cell{wb.Text(o.Number), wb.Text(fmt.Sprintf("%s #%d", o.Day, o.PickupNumber))}, cells...)...)
}

func (p *printer) bridge(f Figures) {
	p.row(wb.Heading(p.say("从实收到营业额", "From net to turnover")))
	p.row(p.label("实收", "Net"), wb.Yuan(f.Total.Net))
	for _, step := range f.Bridge {
		p.row(wb.Text(causeNames[step.Cause].In(p.language)), wb.Yuan(step.Amount))
	}
	if f.Unexplained != 0 {
		p.row(wb.Text(p.say("无法解释的差额", "Unexplained")), wb.Yuan(f.Unexplained))
	}
	p.row(p.label("营业额", "Turnover"), wb.Yuan(f.Turnover))
	for _, step := range f.Bridge {
		if step.Orders > 0 {
			p.orders(causeNames[step.Cause].In(p.language), step.Orders, p.label("收款", "Received"), p.label("退款", "Refunded"), p.label("调整", "Adds"))
		}
		for _, item := range step.Items {
			p.order(item.Subject, wb.Yuan(item.Received), wb.Yuan(item.Refunded), wb.Yuan(item.Amount))
		}
	}
}

func (p *printer) refunds(f Figures) {
	p.orders(p.say("退款", "Refunds"), f.Total.Refunds,
		p.label("时间", "Time"), p.label("支付方式", "Method"), p.label("金额", "Amount"), p.label("操作人", "By"), p.label("原因", "Reason"))
	for _, r := range f.Refunds {
		method := methodNames[r.Method].In(p.language)
		if r.Owed {
			method += p.say("（未到账）", " (owed)")
		}
		p.order(r.Subject, wb.Time(r.Time.In(p.zone)), wb.Text(method), wb.Yuan(r.Amount), wb.Text(r.EmployeeName), wb.Text(r.Reason))
	}
}

func (p *printer) open(f Figures) {
	p.orders(p.say("未结束的订单", "Orders still open"), f.OpenCount, p.label("状态", "Status"), p.label("付款", "Payment"), p.label("金额", "Amount"))
	for _, o := range f.Open {
		paid := p.say("未付款", "Not paid")
		if o.Paid {
			paid = p.say("已付款", "Paid")
		}
		p.order(o.Subject, wb.Text(o.Status.Name().In(p.language)), wb.Text(paid), wb.Yuan(o.Amount))
	}
}
