import { defineMessages, plural } from '@/i18n/locale'

export const t = defineMessages({
  needsAction: ['待处理', 'Needs action'],
  allCalm: ['没有待处理的订单，喝口水吧。', 'Nothing is waiting. Take a breath.'],
  toBoard: ['去看板', 'Open the board'],
  more: (count: number) => [`还有 ${count} 单`, `${plural(count, 'more order')}`],
  ordersToday: ['今日订单', 'Orders today'],
  week: ['近 7 天营业额', 'Turnover, last 7 days'],
  toReports: ['看报表', 'Reports'],
  menu: ['菜单', 'Menu'],
  dishesOnSale: ['在售菜品', 'Dishes on sale'],
  setmealsOnSale: ['在售套餐', 'Set meals on sale'],
  offSale: (count: number) => [`${count} 个停售`, `${count} off sale`],

  checklist: ['四步，接到第一单', 'Four steps to your first order'],
  stepDetails: ['填写店铺信息', 'Describe your shop'],
  stepDetailsHint: ['店名、电话、营业时间和配送费', 'Name, phone, hours and fees'],
  stepCategory: ['新建分类', 'Add a category'],
  stepCategoryHint: ['也可以在「菜品」导入表格', 'Or import a workbook under Dishes'],
  stepDish: ['上架第一道菜', 'Put a dish on sale'],
  stepDishHint: ['有图片的菜更好卖', 'A picture helps it sell'],
  stepOrder: ['开门，试点一单', 'Open up and try an order'],
  stepOrderHint: ['打开营业开关，再到点餐页下单', 'Switch the shop on, then order as a diner'],
  stepDone: ['已完成', 'Done'],
})
