import { defineMessages } from '@/i18n/locale'

export const roles = defineMessages({
  owner: ['店主', 'Owner'],
  manager: ['店长', 'Manager'],
  clerk: ['店员', 'Clerk'],
})

export const t = defineMessages({
  slogan: ['饭点再忙，\n一单不漏。', 'Busy at lunch.\nNever an order missed.'],
  pitch: ['外卖、自取、堂食，都在一块屏上。', 'Delivery, pickup and tables, on one screen.'],
  signIn: ['登录', 'Sign in'],
  signInTitle: ['商家登录', 'Sign in to your shop'],
  signOut: ['退出登录', 'Sign out'],
  username: ['账号', 'Username'],
  password: ['密码', 'Password'],
  demoAccount: ['示例店铺：账号 admin，密码 123456', 'Sample shop: sign in as admin with 123456'],
  ended: ['登录已失效，重新登录后才能收到新订单', 'You were signed out. Sign in again to get new orders.'],
  changePassword: ['修改密码', 'Change password'],
  firstTitle: ['设置你的密码', 'Choose your password'],
  firstHint: ['请再填一次刚才的一次性密码，然后换成只有你知道的。', 'Enter the one-time password once more, then choose one that only you know.'],
  oldPassword: ['当前密码', 'Current password'],
  newPassword: ['新密码', 'New password'],
  newPasswordHint: ['至少 6 位。修改后，其他设备需要重新登录', 'At least 6 characters. Your other devices will have to sign in again'],
  repeatPassword: ['再输一次新密码', 'Repeat it'],
  mismatch: ['两次输入的密码不一致', 'The two passwords differ'],
  passwordChanged: ['密码已修改', 'Password changed'],
})
