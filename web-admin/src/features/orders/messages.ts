import { defineMessages, plural } from '@/i18n/locale'

export const modes = defineMessages({
  delivery: ['外送', 'Delivery'],
  pickup: ['自取', 'Pickup'],
  table: ['堂食', 'Table'],
})

export const statuses = defineMessages({
  1: ['待付款', 'Unpaid'],
  2: ['待接单', 'New'],
  3: ['制作中', 'Preparing'],
  4: ['配送 / 待取', 'Out or ready'],
  5: ['已完成', 'Completed'],
  6: ['已取消', 'Cancelled'],
})

export const events = defineMessages({
  placed: ['下单', 'Placed'],
  paid: ['已付款', 'Paid'],
  pay_on_handover: ['选择当面付款', 'Chose to pay on handover'],
  accepted: ['已接单', 'Accepted'],
  dispatched: ['已出餐', 'Sent out or ready'],
  completed: ['已完成', 'Completed'],
  auto_completed: ['自动完成', 'Completed automatically'],
  rejected: ['已拒单', 'Rejected'],
  cancelled: ['已取消', 'Cancelled'],
  withdrawn: ['顾客取消', 'Withdrawn'],
  expired: ['超时未付款，已取消', 'Cancelled: not paid in time'],
  lapsed: ['无人接单，已取消', 'Cancelled: not accepted in time'],
  reminded: ['催单', 'Reminder'],
  collected: ['已当面收款', 'Payment collected'],
  refunded: ['已退款', 'Refunded'],
})

export const paymentMethods = defineMessages({
  wechat: ['微信支付', 'WeChat Pay'],
  cash: ['当面收款', 'Paid in person'],
  demo: ['模拟支付', 'Pretend payment'],
})

export const moneyStates = defineMessages({
  pending: ['处理中', 'Pending'],
  done: ['成功', 'Done'],
  closed: ['已关闭', 'Closed'],
  failed: ['失败', 'Failed'],
})

export const rejectReasons = defineMessages({
  busy: ['订单太多，忙不过来', 'Too busy right now'],
  soldOut: ['菜品已售完', 'Sold out'],
  far: ['地址太远，无法配送', 'Too far to deliver'],
  closing: ['店铺即将打烊', 'About to close'],
})

export const cancelReasons = defineMessages({
  asked: ['顾客要求取消', 'The diner asked to cancel'],
  soldOut: ['菜品已售完', 'Sold out'],
  unreachable: ['联系不上顾客', 'Cannot reach the diner'],
})

export const t = defineMessages({
  order: ['订单', 'Order'],
  orderTitle: (number: string) => [`订单 ${number}`, `Order ${number}`],
  number: ['订单号', 'Order number'],
  mode: ['方式', 'Type'],
  items: ['菜品', 'Items'],
  diner: ['顾客', 'Diner'],
  address: ['地址', 'Address'],
  amount: ['金额', 'Amount'],
  placedAt: ['下单时间', 'Placed'],
  wantedAt: ['预约时间', 'Wanted at'],
  remark: ['备注', 'Remark'],
  tableware: ['餐具', 'Tableware'],
  tablewareAsNeeded: ['按餐量提供', 'To match the order'],
  tablewareSets: (count: number) => [count ? `${count} 份` : '不需要', count ? plural(count, 'set') : 'None'],
  packing: ['打包费', 'Packing'],
  deliveryFee: ['配送费', 'Delivery'],
  total: ['合计', 'Total'],
  refunded: ['已退款', 'Refunded'],
  refundedCount: (count: number) => [`已退 ${count} 份`, `${count} refunded`],
  timeline: ['订单进度', 'Timeline'],
  money: ['收款与退款', 'Payments and refunds'],
  system: ['系统', 'Automatic'],
  outForDelivery: ['配送中', 'On its way'],
  ready: ['待取餐', 'Ready'],
  flash: ['秒杀', 'Flash sale'],
  counter: ['柜台', 'Counter'],
  toCollect: ['待收款', 'To collect'],
  review: ['请核对距离', 'Check the distance'],
  reminded: (count: number) => [`催单 ×${count}`, `Reminded ×${count}`],
  slot: (time: string) => [`预约 ${time}`, `For ${time}`],
  none: ['还没有订单。顾客下单后会显示在这里。', 'No orders yet. They appear here as diners place them.'],
  export: ['导出订单', 'Export orders'],
  columnEmpty: ['暂无订单', 'Nothing here'],
  find: ['取餐号、电话、菜名', 'Number, phone or dish'],

  accept: ['接单', 'Accept'],
  reject: ['拒单', 'Reject'],
  dispatch: ['开始配送', 'Dispatch'],
  markReady: ['出餐叫号', 'Mark ready'],
  complete: ['完成', 'Complete'],
  collect: (amount: string) => [`收款 ${amount}`, `Collect ${amount}`],
  collectAndComplete: ['收款并完成', 'Paid, complete'],
  collectTitle: (amount: string) => [`已经收到 ${amount}？`, `Have you received ${amount}?`],
  collectBody: ['这笔款会记在你的名下。', 'The payment is recorded under your name.'],
  collected: ['已收到', 'Received'],
  cancel: ['取消订单', 'Cancel order'],
  rejectTitle: (number: string) => [`拒绝订单 ${number}？`, `Reject order ${number}?`],
  cancelTitle: (number: string) => [`取消订单 ${number}？`, `Cancel order ${number}?`],
  reason: ['原因（顾客可见）', 'Reason (the diner sees it)'],
  willRefund: (amount: string) => [`已付的 ${amount} 将原路退回。`, `The ${amount} paid goes back to the diner.`],
  handBack: (amount: string) => [`请当面退还 ${amount}。`, `Hand ${amount} back to the diner.`],
  restock: ['菜还没做，退回库存', 'The food was not made: return it to stock'],
  refund: ['退款', 'Refund'],
  refundTitle: (number: string) => [`订单 ${number} 退款`, `Refund order ${number}`],
  refundWhole: (amount: string) => [`全部（${amount}）`, `Everything (${amount})`],
  refundItems: ['按菜品', 'By item'],
  refundItemsHint: ['打包费随菜品一起退', 'Each item’s packing fee goes back with it'],
  refundPick: ['请至少选择一份', 'Choose at least one item'],
  refundMade: ['退款已提交', 'Refund submitted'],
  blockDiner: ['拉黑这位顾客', 'Block this diner'],
  retryRefund: ['重新退款', 'Retry refund'],
  overtaken: (number: string, what: string, who: string, time: string) => [
    `订单 ${number} 刚被处理过：${what}（${who}，${time}）`,
    `Order ${number} was just handled: ${what} (${who}, ${time})`,
  ],
})
