import {
  BookCheck, Calculator, ChartColumn, ClipboardList, Columns3, HandPlatter, LayoutDashboard, PackageX, Printer, QrCode, ScrollText,
  Settings, Soup, Tags, UserRoundCog, UsersRound, Wallet, Zap,
} from '@lucide/vue'
import type { Component } from 'vue'
import type { Role } from '@/api/types'
import { defineMessages } from '@/i18n/locale'

export const sections = defineMessages({
  service: ['营业', 'Service'],
  menu: ['菜单', 'Menu'],
  manage: ['经营', 'Business'],
})

export interface Screen {
  path: string
  title: () => string
  /** The lowest role that may open it. The server has the last word. */
  role: Role
  page: () => Promise<Component>
  /** Its place in the navigation. A screen without one is reached by a link. */
  nav?: { section: keyof typeof sections; icon: Component; onTabBar?: boolean }
}

const t = defineMessages({
  today: ['今日', 'Today'],
  board: ['接单看板', 'Board'],
  counter: ['收银台', 'Counter'],
  orders: ['订单', 'Orders'],
  stock: ['估清', 'Sold out'],
  dishes: ['菜品', 'Dishes'],
  setmeals: ['套餐', 'Set meals'],
  categories: ['分类', 'Categories'],
  sales: ['秒杀', 'Flash sales'],
  reports: ['报表', 'Reports'],
  close: ['日结', 'Day close'],
  closes: ['日结记录', 'Closed days'],
  payments: ['收款对账', 'Payments'],
  diners: ['顾客', 'Diners'],
  tables: ['桌台', 'Tables'],
  printers: ['打印机', 'Printers'],
  staff: ['员工', 'Staff'],
  audit: ['操作记录', 'Audit trail'],
  settings: ['店铺设置', 'Settings'],
})

/** Every screen behind the login. Routes, navigation and role checks all come from this list. */
export const screens: Screen[] = [
  { path: '/today', title: () => t.today, role: 'clerk', page: () => import('./features/today/TodayPage.vue'), nav: { section: 'service', icon: LayoutDashboard, onTabBar: true } },
  { path: '/board', title: () => t.board, role: 'clerk', page: () => import('./features/orders/BoardPage.vue'), nav: { section: 'service', icon: Columns3, onTabBar: true } },
  { path: '/counter', title: () => t.counter, role: 'clerk', page: () => import('./features/counter/CounterPage.vue'), nav: { section: 'service', icon: Calculator, onTabBar: true } },
  { path: '/orders', title: () => t.orders, role: 'clerk', page: () => import('./features/orders/SearchPage.vue'), nav: { section: 'service', icon: ClipboardList, onTabBar: true } },
  { path: '/stock', title: () => t.stock, role: 'clerk', page: () => import('./features/menu/StockPage.vue'), nav: { section: 'service', icon: PackageX, onTabBar: true } },

  { path: '/dishes', title: () => t.dishes, role: 'manager', page: () => import('./features/menu/DishesPage.vue'), nav: { section: 'menu', icon: Soup } },
  { path: '/setmeals', title: () => t.setmeals, role: 'manager', page: () => import('./features/menu/SetmealsPage.vue'), nav: { section: 'menu', icon: HandPlatter } },
  { path: '/categories', title: () => t.categories, role: 'manager', page: () => import('./features/menu/CategoriesPage.vue'), nav: { section: 'menu', icon: Tags } },
  { path: '/sales', title: () => t.sales, role: 'manager', page: () => import('./features/flash/SalesPage.vue'), nav: { section: 'menu', icon: Zap } },
  { path: '/sales/:id(\\d+)', title: () => t.sales, role: 'manager', page: () => import('./features/flash/SalePage.vue') },

  { path: '/reports', title: () => t.reports, role: 'manager', page: () => import('./features/reports/ReportsPage.vue'), nav: { section: 'manage', icon: ChartColumn } },
  { path: '/close', title: () => t.close, role: 'manager', page: () => import('./features/close/ClosePage.vue'), nav: { section: 'manage', icon: BookCheck } },
  { path: '/close/history', title: () => t.closes, role: 'manager', page: () => import('./features/close/HistoryPage.vue') },
  { path: '/payments', title: () => t.payments, role: 'manager', page: () => import('./features/payments/PaymentsPage.vue'), nav: { section: 'manage', icon: Wallet } },
  { path: '/diners', title: () => t.diners, role: 'manager', page: () => import('./features/diners/DinersPage.vue'), nav: { section: 'manage', icon: UsersRound } },
  { path: '/tables', title: () => t.tables, role: 'manager', page: () => import('./features/tables/TablesPage.vue'), nav: { section: 'manage', icon: QrCode } },
  { path: '/printers', title: () => t.printers, role: 'manager', page: () => import('./features/printing/PrintersPage.vue'), nav: { section: 'manage', icon: Printer } },
  { path: '/staff', title: () => t.staff, role: 'owner', page: () => import('./features/staff/StaffPage.vue'), nav: { section: 'manage', icon: UserRoundCog } },
  { path: '/audit', title: () => t.audit, role: 'manager', page: () => import('./features/audit/AuditPage.vue'), nav: { section: 'manage', icon: ScrollText } },
  { path: '/settings', title: () => t.settings, role: 'manager', page: () => import('./features/settings/SettingsPage.vue'), nav: { section: 'manage', icon: Settings } },
]
