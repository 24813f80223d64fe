import { defineMessages, plural } from '@/i18n/locale'

export const presets = defineMessages({
  yesterday: ['昨天', 'Yesterday'],
  week: ['近 7 天', '7 days'],
  month: ['近 30 天', '30 days'],
  thisMonth: ['本月', 'This month'],
  lastMonth: ['上月', 'Last month'],
})

export const t = defineMessages({
  range: ['时间范围', 'Period'],
  export: ['导出 Excel', 'Export'],
  fileName: (begin: string, end: string) => [`运营数据-${begin}-${end}.xlsx`, `report-${begin}-${end}.xlsx`],
  turnover: ['营业额', 'Turnover'],
  turnoverHint: ['已完成订单的金额减去退款，按营业日统计', 'Completed orders less refunds, by business day'],
  orders: ['订单', 'Orders'],
  completed: ['有效订单', 'Completed orders'],
  notCompleted: ['未完成', 'Not completed'],
  ofOrders: (count: number) => [`共下单 ${count} 单`, `of ${count} placed`],
  completionRate: ['订单完成率', 'Completion rate'],
  averageOrder: ['平均客单价', 'Average order'],
  newDiners: ['新增顾客', 'New diners'],
  allDiners: (count: number) => [`累计 ${count} 位`, `${plural(count, 'diner')} in all`],
  topTen: ['销量前十', 'Top ten'],
  portions: ['份数', 'Portions'],
  noSales: ['这段时间还没有完成的订单', 'No completed orders in this period'],
})
