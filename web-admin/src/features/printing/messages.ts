import { defineMessages, plural } from '@/i18n/locale'

export const kinds = defineMessages({
  escpos: ['网络小票机', 'Network printer'],
  feie: ['飞鹅云打印机', 'Feie cloud printer'],
})

export const kindHints = defineMessages({
  escpos: ['插网线或连 Wi-Fi 的 ESC/POS 小票机，要和服务器在同一个网络里。', 'An ESC/POS printer on the same network as the server.'],
  feie: ['服务器在云上也能用。先在飞鹅开发者后台添加这台打印机。', 'Works from a cloud server too. First add the printer in Feie’s developer console.'],
})

/** Papers by the number of letters on a line. */
export const papers = defineMessages({
  32: ['58 毫米', '58 mm'],
  42: ['80 毫米 · 42 字', '80 mm · 42 letters'],
  48: ['80 毫米', '80 mm'],
})

export const t = defineMessages({
  subtitle: ['接单时自动打印小票，取消时打印取消单。', 'A ticket prints when an order is accepted, and a slip when it is cancelled.'],
  demo: ['演示店铺不会连接任何打印机，小票都当作已经打印。', 'The sample shop contacts no printer. It counts every ticket as printed.'],
  add: ['添加打印机', 'Add printer'],
  edit: ['编辑打印机', 'Edit printer'],
  none: ['还没有打印机。店主可以添加网络小票机或飞鹅云打印机。', 'No printers yet. An owner can add a network printer or a Feie cloud printer.'],
  nameHint: ['比如 后厨、前台', 'Such as Kitchen or Front desk'],
  address: ['IP 地址', 'IP address'],
  addressHint: ['印在打印机的自检页上。端口默认是 9100。', 'It is on the printer’s self-test page. The port is 9100 unless you add one.'],
  account: ['飞鹅账号', 'Feie account'],
  keyHint: ['在开发者后台的个人中心，不是机身标签上的 KEY。', 'From the developer console, not the KEY on the printer’s label.'],
  keyKept: ['已保存，留空则不变', 'Saved. Leave blank to keep it'],
  serial: ['打印机编号（SN）', 'Serial number (SN)'],
  paper: ['纸宽', 'Paper'],
  paperHint: ['如果测试页的虚线折到了下一行，请选窄一档。', 'If the test page’s dashed lines wrap, choose a narrower one.'],
  on: ['自动打印', 'Prints orders'],
  off: ['已停用', 'Off'],
  idle: ['没有积压', 'Nothing waiting'],
  waiting: (count: number) => [`${count} 张待打印`, `${plural(count, 'ticket')} waiting`],
  retrying: ['恢复后会按顺序打出。', 'They print in order once it is back.'],
  stuck: (name: string, count: number, reason: string) => [`打印机「${name}」${reason}（${count} 张待打印）`, `Printer “${name}” has ${plural(count, 'ticket')} waiting. ${reason}`],
  othersStuck: (count: number) => [`另有 ${count} 台`, `+${count} more`],
  view: ['查看', 'View'],
  test: ['打印测试页', 'Test page'],
  testSent: ['测试页已加入队列', 'The test page is queued'],
  discard: ['清空队列', 'Discard'],
  discardTitle: (name: string) => [`丢弃「${name}」待打印的小票？`, `Discard the tickets waiting for “${name}”?`],
  discardBody: ['订单不受影响，需要时可以在订单详情里补打。', 'The orders stay as they are, and each can be reprinted from its details.'],
  device: ['用这台设备打印', 'Print from this device'],
  deviceHint: ['通过浏览器的打印对话框，适合 USB 小票机。', 'Through the browser’s print dialog, for a USB printer.'],
  automatic: ['自动打印', 'Print automatically'],
  automaticHint: ['只对这个浏览器生效，后台页面要一直开着。', 'For this browser only, while the console is open.'],
  preview: ['小票样式', 'How a ticket looks'],
  printHere: ['本机打印', 'Print here'],
  reprint: ['补打小票', 'Reprint'],
  reprintSent: ['已发给打印机', 'Sent to the printers'],
  notPrinted: (call: string) => [`${call} 的小票没有打印出来，请在订单详情里补打`, `The ticket of ${call} did not print. Print it from the order’s details.`],
})
