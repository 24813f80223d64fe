import { test as base, expect, type Page } from '@playwright/test'
import { guardedShop, type GuardedShop } from '../../web-admin/e2e/guarded'
import { owner, staffAt, type Staff } from '../../web-admin/e2e/shop'

/** `staff` is the owner's API client. */
export const test = base.extend<GuardedShop>(guardedShop).extend<{ staff: Staff }>({
  staff: async ({ server, serverOptions }, use) => {
    await use(await staffAt(server.url, { ...owner, password: serverOptions.env?.KAIFAN_ADMIN_PASSWORD ?? owner.password }))
  },
})

type Scope = Pick<Page, 'getByRole' | 'locator'>

export const press = (within: Scope, name: string | RegExp) => within.getByRole('button', { name }).click()

export const pick = (within: Scope, name: string) => within.getByRole('radio', { name }).click()

export const row = (within: Scope, text: string) => within.getByRole('listitem').filter({ hasText: text })

export const alert = (within: Scope, text: string | RegExp) => within.getByRole('alert').filter({ hasText: text })

export const bag = (page: Page) => page.getByRole('button', { name: 'Your bag' })

export const stage = (page: Page) => page.getByRole('heading')

/** uni-app draws a placeholder as an element beside the input. */
export const input = (within: Scope, placeholder: string) => within.locator('uni-input', { hasText: placeholder }).locator('input')

export async function enterDemo(page: Page) {
  await page.goto('/m/')
  await page.getByRole('tab', { name: 'Me', exact: true }).click()
  await press(page, 'Log in')
  await press(page, 'Try it as a demo diner')
  await expect(page.getByText('Demo diner', { exact: true })).toBeVisible()
  await page.getByRole('tab', { name: 'Menu' }).click()
}

/** Fills in a new address at the browser's position, and leaves it unsaved. */
export async function typeAddress(page: Page, phone = '13800138000') {
  await press(page, 'Add an address')
  await input(page, 'Your name').fill('Li')
  await input(page, 'For the rider').fill(phone)
  await press(page, 'Choose a region')
  for (const region of ['浙江省', '杭州市', '西湖区']) await press(page, region)
  await input(page, 'Street').fill('桂花巷 8 号')
  await press(page, 'Use mine')
  await expect(page.getByText('Position set')).toBeVisible()
}

export function orderIdOf(page: Page): number {
  return Number(/id=(\d+)/.exec(page.url())?.[1])
}
