import { defineMessages } from '@/i18n/locale'

export const rolePowers = defineMessages({
  owner: ['可以使用全部功能', 'May use everything'],
  manager: ['除员工管理和支付设置以外的全部功能', 'Everything but staff and payment settings'],
  clerk: ['只能处理订单和估清', 'Orders and sold-out only'],
})

export const t = defineMessages({
  add: ['添加员工', 'Add employee'],
  edit: ['编辑员工', 'Edit employee'],
  find: ['搜索姓名', 'Search by name'],
  none: ['还没有员工', 'No staff yet'],
  name: ['姓名', 'Name'],
  username: ['账号', 'Username'],
  role: ['角色', 'Role'],
  you: ['我', 'You'],
  enabled: ['可登录', 'May sign in'],
  disable: ['停用', 'Disable'],
  disableTitle: (name: string) => [`停用 ${name}？`, `Disable ${name}?`],
  disableBody: ['对方会立即退出登录。以后可以重新启用。', 'They are signed out at once. You can enable them again later.'],
})
