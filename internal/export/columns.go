package export

import (
	"kaifan/internal/order"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
	wb "kaifan/internal/platform/workbook"
)

// orderColumns are those that the cells below read.
const orderColumns = `id, number, business_day, pickup_number, order_time, status, mode, channel, table_name, pack_amount, delivery_fee,
	amount, refunded_amount, pay_method, pay_status, consignee, phone, address, remark, delivery_time, cancel_reason`

var sheetName = errs.Text{ZH: "订单", EN: "Orders"}

var columns = []struct {
	zh, en string
	width  float64
	cell   func(*Job, *order.Order) wb.Cell
}{
	{"订单号", "Order number", 24, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(o.Number) }},
	{"营业日", "Business day", 14, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(string(o.BusinessDay)) }},
	{"取餐号", "Pickup no.", 12, func(_ *Job, o *order.Order) wb.Cell { return wb.Count(o.PickupNumber) }},
	{"下单时间", "Placed", 20, func(j *Job, o *order.Order) wb.Cell { return j.time(o.OrderTime) }},
	{"状态", "Status", 12, func(j *Job, o *order.Order) wb.Cell { return j.text(o.Status.Name()) }},
	{"方式", "Type", 10, func(j *Job, o *order.Order) wb.Cell { return j.text(o.Mode.Name()) }},
	{"渠道", "Channel", 11, func(j *Job, o *order.Order) wb.Cell { return j.text(o.Channel.Name()) }},
	{"桌台", "Table", 8, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(o.TableName) }},
	{"菜品", "Items", 48, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(o.Summary) }},
	{"菜品金额", "Food", 12, func(_ *Job, o *order.Order) wb.Cell { return wb.Yuan(o.Amount - o.PackAmount - o.DeliveryFee) }},
	{"打包费", "Packing", 10, func(_ *Job, o *order.Order) wb.Cell { return wb.Yuan(o.PackAmount) }},
	{"配送费", "Delivery", 10, func(_ *Job, o *order.Order) wb.Cell { return wb.Yuan(o.DeliveryFee) }},
	{"订单金额", "Amount", 12, func(_ *Job, o *order.Order) wb.Cell { return wb.Yuan(o.Amount) }},
	{"已退款", "Refunded", 11, func(_ *Job, o *order.Order) wb.Cell { return wb.Yuan(o.RefundedAmount) }},
	{"营业额", "Turnover", 12, func(_ *Job, o *order.Order) wb.Cell { return wb.Yuan(o.Turnover()) }},
	{"付款", "Payment", 16, func(j *Job, o *order.Order) wb.Cell { return j.text(payment(o)) }},
	{"顾客", "Name", 12, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(o.Consignee) }},
	{"电话", "Phone", 15, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(string(o.Phone)) }},
	{"地址", "Address", 36, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(o.Address) }},
	{"备注", "Remark", 24, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(o.Remark) }},
	{"完成时间", "Completed", 20, func(j *Job, o *order.Order) wb.Cell { return j.time(o.DeliveryTime) }},
	{"取消原因", "Why cancelled", 24, func(_ *Job, o *order.Order) wb.Cell { return wb.Text(o.CancelReason) }},
}

func payment(o *order.Order) errs.Text {
	switch {
	case o.PayStatus == order.NotPaid:
		return errs.Text{ZH: "未付款", EN: "Not paid"}
	case o.PayMethod == order.Handover:
		return errs.Text{ZH: "当面收款", EN: "Paid in person"}
	}
	return errs.Text{ZH: "在线支付", EN: "Paid online"}
}

func (j *Job) header() []wb.Column {
	header := make([]wb.Column, len(columns))
	for i, c := range columns {
		header[i] = wb.Column{Title: errs.Text{ZH: c.zh, EN: c.en}.In(j.language), Width: c.width}
	}
	return header
}

func (j *Job) text(text errs.Text) wb.Cell { return wb.Text(text.In(j.language)) }

func (j *Job) time(at clock.Instant) wb.Cell {
	if at == 0 {
		return wb.Text("")
	}
	return wb.Time(at.In(j.zone))
}
