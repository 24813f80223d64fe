import { defineMessages, plural } from '@/i18n/locale'

export const differences = defineMessages({
  unknown_payment: ['账单上多出的收款', 'Unknown payment'],
  unknown_refund: ['账单上多出的退款', 'Unknown refund'],
  unbilled_payment: ['账单上没有的收款', 'Payment not on the bill'],
  unbilled_refund: ['账单上没有的退款', 'Refund not on the bill'],
  wrong_amount: ['金额不符', 'Wrong amount'],
  recovered_payment: ['已按账单补记的收款', 'Recovered payment'],
  failed_refund: ['未退成的退款', 'Refund not paid out'],
})

export const t = defineMessages({
  subtitle: ['微信支付的每日账单，与本店的记录逐笔核对。', 'WeChat Pay’s daily bills, checked line by line against your books.'],

  owed: ['未到账的退款', 'Refunds still owed'],
  owedHint: (total: number) => [`共 ${total} 笔，失败的排在前面`, `${plural(total, 'refund')}, the failed ones first`],

  noBills: ['还没有账单。有微信收款后，每天 10 点起核对前一天的账单。', 'No bills yet. Once you take WeChat Pay, each day’s comes after 10:00 the next day.'],
  day: ['日期（北京时间）', 'Day (Beijing)'],
  payments: ['笔数', 'Payments'],
  gross: ['收款', 'Gross'],
  refunds: ['退款', 'Refunds'],
  fees: ['手续费', 'Fees'],
  net: ['净额', 'Net'],
  result: ['核对结果', 'Check'],
  agrees: ['一致', 'Agrees'],
  notFetched: ['未取得账单', 'Not fetched'],
  differs: (count: number) => [`${count} 处差异`, plural(count, 'difference')],
  checkAgain: ['重新核对', 'Check again'],
  checked: ['已重新核对', 'Checked again'],
  differencesOf: (day: string) => [`${day} 的差异`, `Differences on ${day}`],
  difference: ['差异', 'Difference'],
  number: ['商户单号', 'Number'],
  billed: ['微信账单', 'On the bill'],
  booked: ['本店记录', 'In the books'],

  setup: ['微信接入', 'WeChat setup'],
  setupHint: ['在服务器的 KAIFAN_WECHAT_* 环境变量中设置，密钥不会显示。', 'Set on the server, in the KAIFAN_WECHAT_* variables. Secrets are never shown.'],
  off: ['未开通', 'Not set up'],
  login: ['微信登录（AppID）', 'Login (AppID)'],
  merchant: ['微信支付（商户号）', 'Payment (merchant number)'],
  certificate: ['商户 API 证书', 'API certificate'],
  verifiedBy: ['验签方式', 'WeChat’s key'],
  platformCertificates: ['平台证书（自动更新）', 'Platform certificates, renewed automatically'],
  callbacks: ['回调地址', 'Callback address'],
  shipping: ['发货信息管理', 'Shipping reports'],
  shippingOn: ['已开通，出餐时自动上报', 'Required, and sent when an order leaves'],
  shippingOff: ['无需上报', 'Not required'],
  unknown: ['未知', 'Not known'],
  elsewhere: (address: string) => [`请求发往 ${address}，而不是微信。`, `Calls go to ${address}, not to WeChat.`],
  unanswered: (reason: string) => [`连接微信失败：${reason}`, `WeChat could not be asked: ${reason}`],
  backlog: (count: number, reason: string) => [`${count} 条发货信息上报失败，正在重试：${reason}`, `Retrying ${plural(count, 'shipping report')}: ${reason}`],
})
