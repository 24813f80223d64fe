package order

import "kaifan/internal/platform/errs"

var (
	statusNames = map[Status]errs.Text{
		Unpaid: {ZH: "待付款", EN: "Unpaid"}, Waiting: {ZH: "待接单", EN: "New"}, Accepted: {ZH: "制作中", EN: "Preparing"},
		Dispatched: {ZH: "配送 / 待取", EN: "Out or ready"}, Completed: {ZH: "已完成", EN: "Completed"}, Cancelled: {ZH: "已取消", EN: "Cancelled"},
	}
	modeNames = map[Mode]errs.Text{
		Delivery: {ZH: "外送", EN: "Delivery"}, Pickup: {ZH: "自取", EN: "Pickup"}, Table: {ZH: "堂食", EN: "Table"},
	}
	channelNames = map[Channel]errs.Text{
		App: {ZH: "顾客下单", EN: "Diner app"}, Counter: {ZH: "柜台", EN: "Counter"}, FlashSale: {ZH: "秒杀", EN: "Flash sale"},
	}
)

// Name is what a workbook calls the status.
func (s Status) Name() errs.Text { return statusNames[s] }

// Name is what a workbook, a ticket or a refusal calls the mode.
func (m Mode) Name() errs.Text { return modeNames[m] }

// Name is what a workbook calls the channel.
func (c Channel) Name() errs.Text { return channelNames[c] }
