import { defineMessages } from '@/i18n/locale'

/** Parts of an action's code, to filter by. */
export const areas = defineMessages({
  price: ['价格', 'Prices'],
  order: ['取消与退款', 'Cancelling and refunds'],
  dish: ['菜品', 'Dishes'],
  setmeal: ['套餐', 'Set meals'],
  seckill: ['秒杀', 'Flash sales'],
  employee: ['员工', 'Staff'],
  diner: ['顾客', 'Diners'],
  printer: ['打印机', 'Printers'],
  shop: ['店铺', 'Shop'],
})

export const acts = defineMessages({
  'order.cancel': ['取消订单', 'Cancelled an order'],
  'order.refund': ['退款', 'Refunded an order'],
  'day.close': ['日结（应有 → 实点）', 'Closed a day (expected → counted)'],
  'refund.retry': ['重新退款', 'Retried a refund'],
  'seckill.create': ['新建秒杀', 'Created a flash sale'],
  'seckill.update': ['修改秒杀', 'Edited a flash sale'],
  'seckill.restock': ['秒杀追加份数', 'Restocked a flash sale'],
  'seckill.stop': ['提前结束秒杀', 'Stopped a flash sale'],
  'employee.create': ['添加员工', 'Added an employee'],
  'employee.update': ['修改员工资料', 'Edited an employee'],
  'employee.role': ['调整角色', 'Changed a role'],
  'employee.status': ['启用或停用员工', 'Enabled or disabled an employee'],
  'employee.password': ['修改员工密码', 'Changed an employee’s password'],
  'dish.create': ['新建菜品', 'Added a dish'],
  'dish.price': ['菜品改价', 'Changed a dish’s price'],
  'dish.option_price': ['规格改价', 'Changed option prices'],
  'dish.delete': ['删除菜品', 'Deleted a dish'],
  'setmeal.create': ['新建套餐', 'Added a set meal'],
  'setmeal.price': ['套餐改价', 'Changed a set meal’s price'],
  'setmeal.delete': ['删除套餐', 'Deleted a set meal'],
  'table.code': ['更换桌台二维码', 'Replaced a table’s code'],
  'printer.create': ['添加打印机', 'Added a printer'],
  'printer.update': ['修改打印机', 'Changed a printer'],
  'printer.delete': ['删除打印机', 'Deleted a printer'],
  'printer.discard': ['丢弃待打印的小票', 'Discarded waiting tickets'],
  'shop.status': ['开店或打烊', 'Opened or closed the shop'],
  'shop.pause': ['暂停接单', 'Paused orders'],
  'shop.settings': ['修改设置', 'Changed settings'],
  'diner.block': ['拉黑或解除', 'Blocked or unblocked a diner'],
  'diner.password': ['重置顾客密码', 'Reset a diner’s password'],
})

export const t = defineMessages({
  subtitle: ['谁在什么时候改了什么。', 'Who changed what, and when.'],
  none: ['还没有记录', 'Nothing has been recorded yet'],
  findSubject: ['菜名、账号或单号', 'Name or order number'],
  area: ['类别', 'Kind'],
  act: ['操作', 'Action'],
  subject: ['对象', 'Subject'],
  detail: ['详情', 'Detail'],
  who: ['操作人', 'By'],
  system: ['系统', 'System'],
})
