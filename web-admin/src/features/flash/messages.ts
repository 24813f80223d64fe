import { defineMessages } from '@/i18n/locale'

export const phases = defineMessages({
  upcoming: ['未开始', 'Upcoming'],
  live: ['进行中', 'Live'],
  soldOut: ['已抢光', 'Sold out'],
  ended: ['已结束', 'Ended'],
  stopped: ['已停止', 'Stopped'],
})

export const t = defineMessages({
  subtitle: ['限时、限量，每人一份。', 'A low price, a limited number, one each.'],
  create: ['新建秒杀', 'New flash sale'],
  edit: ['编辑秒杀', 'Edit flash sale'],
  none: ['还没有秒杀。试试中午放 50 份特价招牌菜。', 'No flash sales yet. Try fifty of your best dish at noon.'],
  back: ['全部秒杀', 'All flash sales'],
  item: ['商品', 'Item'],
  pickItem: ['搜索菜品或套餐', 'Search dishes and set meals'],
  price: ['秒杀价', 'Sale price'],
  usually: (amount: string) => [`原价 ${amount}`, `Usually ${amount}`],
  stock: ['总份数', 'Portions'],
  beginTime: ['开始时间', 'Starts'],
  endTime: ['结束时间', 'Ends'],
  prepaid: ['抢到后须在线付款', 'Winners must pay online'],
  captcha: ['抢购前先答一道算术题（挡住脚本）', 'Ask a picture sum first, to keep scripts out'],
  sold: ['已抢', 'Sold'],
  paid: ['已付款', 'Paid'],
  remaining: ['剩余', 'Remaining'],
  watch: ['查看', 'Watch'],
  addStock: ['追加份数', 'Add portions'],
  extra: ['追加多少份', 'How many more'],
  stop: ['提前结束', 'Stop now'],
  stopTitle: ['提前结束这场秒杀？', 'Stop this flash sale?'],
  stopBody: ['已抢到的订单不受影响。结束后不能重新开始。', 'Orders already won stand. It cannot be started again.'],
  winners: ['抢到的顾客', 'Winners'],
  released: ['已取消，名额已放回', 'Cancelled, back on sale'],
  noWinners: ['还没有人抢到', 'No winners yet'],
})
