import { defineMessages, plural } from '@/i18n/locale'

export const t = defineMessages({
  alerts: ['订单提醒', 'Order alerts'],
  order: (number: string) => [`新订单 ${number}`, `New order ${number}`],
  reminder: (number: string) => [`${number} 催单了`, `Reminder for ${number}`],
  others: (count: number) => [`另有 ${count} 条`, `and ${count} more`],
  dismiss: ['关闭提醒', 'Dismiss'],
  ringing: (count: number) => [`${count} 单待接单`, `${plural(count, 'order')} waiting`],
  hush: ['静音 1 分钟', 'Quiet for 1 min'],
  soundBlocked: ['浏览器拦截了声音，来单不会响铃。', 'The browser is blocking sound, so new orders will not ring.'],
  enableSound: ['开启声音', 'Turn on sound'],
  down: ['连接已断开，暂时收不到新订单。正在重连…', 'The connection is down, so new orders cannot arrive. Reconnecting…'],
  online: ['实时连接正常', 'Live'],
  connecting: ['连接中', 'Connecting'],
  offline: ['已断开', 'Offline'],
  testBell: ['试听铃声', 'Test the bell'],
  allowNotifications: ['开启桌面通知', 'Allow notifications'],
})
