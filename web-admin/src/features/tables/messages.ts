import { defineMessages } from '@/i18n/locale'

export const t = defineMessages({
  subtitle: ['打印二维码贴在桌上，顾客扫码就能点餐，不用注册。', 'Print a code for each table. Guests scan it and order, with no account.'],
  add: ['添加桌台', 'Add table'],
  rename: ['改名', 'Rename'],
  nameHint: ['比如 A1、窗边、包间', 'Such as A1, Window or Terrace'],
  none: ['还没有桌台', 'No tables yet'],
  print: ['打印', 'Print'],
  printAll: ['打印全部', 'Print all'],
  scan: ['扫码点餐', 'Scan to order'],
  codeOf: (name: string) => [`${name} 的二维码`, `QR code of ${name}`],
  replace: ['更换二维码', 'Replace code'],
  replaceTitle: (name: string) => [`更换 ${name} 的二维码？`, `Replace the code of ${name}?`],
  replaceBody: ['已经贴出去的二维码会立即失效，需要重新打印。', 'The printed code stops working at once. Print the new one.'],
  replaced: ['已更换，请重新打印', 'Replaced. Print the new code.'],
  unreachable: [
    '这些二维码指向本机地址，顾客的手机打不开。打印前请用 --public-url 设置店铺的网址。',
    'These codes point to this computer, which a guest’s phone cannot reach. Set the shop’s address with --public-url before printing.',
  ],
})
