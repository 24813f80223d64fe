import { defineMessages } from '@/i18n/locale'

export const t = defineMessages({
  navigation: ['主导航', 'Main navigation'],
  more: ['更多', 'More'],
  account: ['我的账号', 'My account'],
  demo: ['示例店铺：数据是虚构的，支付是模拟的。', 'Sample shop, with pretend payments.'],
  dinerApp: ['去点一单', 'Place an order'],
  serving: ['叫号屏', 'Now-serving screen'],
})
