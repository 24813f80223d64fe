import { test as base, expect, type Page } from '@playwright/test'
import { startServer, type Server, type ServerOptions } from '../../web-admin/e2e/server'
import { owner, staffAt, type Staff } from '../../web-admin/e2e/shop'

interface Fixtures {
  serverOptions: ServerOptions
  server: Server
  /** The owner's API client. */
  staff: Staff
  /** Patterns for the failed requests that a test brings about, which Chromium logs as errors. */
  provoked: RegExp[]
}

/** Each test has its own shop, and fails on a console error or a request to another host. */
export const test = base.extend<Fixtures>({
  serverOptions: [{ args: ['--history', '0'] }, { option: true }],
  server: async ({ serverOptions }, use) => {
    const server = await startServer(serverOptions)
    await use(server)
    await server.close()
  },
  baseURL: ({ server }, use) => use(server.url),
  staff: async ({ server, serverOptions }, use) => {
    await use(await staffAt(server.url, { ...owner, password: serverOptions.env?.KAIFAN_ADMIN_PASSWORD ?? owner.password }))
  },
  provoked: [
    async ({ page, server }, use) => {
      const provoked: RegExp[] = []
      const errors: string[] = []
      const origins = new Set<string>()
      page.on('console', (entry) => entry.type() === 'error' && errors.push(`${entry.location().url}: ${entry.text()}`))
      page.on('pageerror', (error) => errors.push(error.stack ?? error.message))
      page.on('request', (request) => origins.add(new URL(request.url()).origin))
      await use(provoked)
      expect([...origins]).toEqual([server.url])
      expect(errors.filter((error) => !provoked.some((pattern) => pattern.test(error)))).toEqual([])
    },
    { auto: true },
  ],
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

export function orderIdOf(page: Page): number {
  return Number(/id=(\d+)/.exec(page.url())?.[1])
}
