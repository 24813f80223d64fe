import { test as base, expect, type Locator, type Page } from '@playwright/test'
import { startServer, type Server, type ServerOptions } from './server'
import { owner } from './shop'

interface Fixtures {
  serverOptions: ServerOptions
  /** A shop of the test's own. */
  server: Server
  /** Console errors that the test provokes. Chromium logs one for each refused or failed request. */
  expectedErrors: RegExp[]
}

export const test = base.extend<Fixtures>({
  serverOptions: [{ args: ['--history', '0'] }, { option: true }],
  server: async ({ serverOptions }, use) => {
    const server = await startServer(serverOptions)
    await use(server)
    await server.close()
  },
  baseURL: ({ server }, use) => use(server.url),
  expectedErrors: [
    async ({ context, server }, use) => {
      const expected: RegExp[] = []
      const faults: string[] = []
      context.on('console', (message) => message.type() === 'error' && faults.push(`${message.text()} at ${message.location().url}`))
      context.on('weberror', (event) => faults.push(String(event.error().stack)))
      context.on('request', (request) => new URL(request.url()).origin !== server.url && faults.push(`Request to ${request.url()}`))
      await use(expected)
      expect(faults.filter((fault) => !expected.some((pattern) => pattern.test(fault)))).toEqual([])
    },
    { auto: true },
  ],
})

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
