import { test as base, expect, type Locator, type Page } from '@playwright/test'
import { guardedShop, type GuardedShop } from './guarded'
import { owner } from './shop'

export const test = base.extend<GuardedShop>(guardedShop)

export const field = (within: Pick<Page, 'getByLabel'>, label: string) => within.getByLabel(label, { exact: true })

export const button = (within: Pick<Page, 'getByRole'>, name: string) => within.getByRole('button', { name, exact: true })

export const orderCard = (within: Pick<Page, 'getByRole'>, call: string) => within.getByRole('article', { name: `Order ${call}`, exact: true })

export async function signIn(page: Page, path = '/today', { username, password } = owner) {
  await page.goto(`/#${path}`)
  await field(page, 'Username').fill(username)
  await field(page, 'Password').fill(password)
  await page.keyboard.press('Enter')
  await expect(field(page, 'Username')).toBeHidden()
}

export async function goTo(page: Page, screen: string) {
  await page.getByRole('navigation').getByRole('link', { name: screen }).click()
  await expect(page.getByRole('heading', { level: 1, name: screen })).toBeVisible()
}

export async function save(page: Page) {
  await button(page.getByRole('dialog'), 'Save').click()
  await expect(button(page.getByRole('dialog'), 'Save')).toBeHidden()
}

export async function choose(page: Page, select: Locator, option: string | RegExp) {
  await select.and(page.getByRole('combobox')).press('Enter')
  await page.getByRole('option', { name: option }).first().click()
}

/** Answers the question that comes before a destructive step. */
export const confirm = (page: Page, action: string) => button(page.locator('.el-message-box'), action).click()
