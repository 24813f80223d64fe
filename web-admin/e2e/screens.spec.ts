import { gzipSync } from 'node:zlib'
import { expect } from '@playwright/test'
import { button, field, goTo, signIn, test } from './fixtures'
import { addDish, placeOrder, staffAt } from './shop'

const scriptBudgetBytes = 300_000

test.describe('the sample shop', () => {
  test.use({ serverOptions: { args: ['--history', '300'] } })

  test('login and Today fit the script budget, and every screen fits a phone', async ({ page }) => {
    const scripts: Promise<Buffer>[] = []
    page.on('response', (response) => response.request().resourceType() === 'script' && scripts.push(response.body()))
    await signIn(page)
    await expect(page.getByRole('group', { name: 'Turnover' })).toBeVisible()
    const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0)
    console.log(`Script for login and Today: ${bytes} bytes gzipped`)
    expect(bytes).toBeGreaterThan(0)
    expect(bytes).toBeLessThan(scriptBudgetBytes)

    const links = await page.getByRole('navigation').getByRole('link').all()
    const addresses = await Promise.all(links.map((link) => link.getAttribute('href')))
    expect(addresses.length).toBeGreaterThan(10)
    await page.setViewportSize({ width: 360, height: 740 })
    for (const address of addresses) {
      await page.goto(`/${address}`)
      await expect(page.locator(`main:has(h1)`)).toBeVisible()
      await expect(page).toHaveURL(`/${address}`)
      await page.waitForLoadState('networkidle')
      await expect(field(page, 'Loading')).toHaveCount(0)
      await expect(page.getByRole('alert')).toHaveCount(0)
      expect(await page.evaluate(() => document.documentElement.scrollWidth), `width of ${address}`).toBe(360)
    }
  })
})

test('with 200 open orders, accepting one rebuilds no other card', async ({ page, server }) => {
  const dishId = await addDish(await staffAt(server.url), 'Dumplings')
  for (let batch = 0; batch < 20; batch++) await Promise.all(Array.from({ length: 10 }, () => placeOrder(server.url, { dishId })))
  await signIn(page, '/board')
  const cards = page.locator('article')
  await expect(cards).toHaveCount(200)

  const rebuilt = await page.evaluateHandle(() => {
    const touched = new Set<Element>()
    const note = (node: Node) => node instanceof Element && node.matches('article') && touched.add(node)
    new MutationObserver((changes) => changes.forEach((change) => [...change.addedNodes, ...change.removedNodes].forEach(note)))
      .observe(document.body, { childList: true, subtree: true })
    return touched
  })
  await button(cards.first(), 'Accept').click()
  await expect(page.locator('[aria-label=Preparing] article')).toHaveCount(1)
  expect(await rebuilt.evaluate((touched) => touched.size)).toBe(2)
})

test.describe('a real shop on its first day', () => {
  const password = 'first-day-rice'
  test.use({ locale: 'zh-CN', serverOptions: { command: 'serve', env: { KAIFAN_ADMIN_PASSWORD: password } } })

  test('follows the browser’s language, has a switch, and lists the first steps', async ({ page }) => {
    await page.goto('/')
    await expect(page.getByRole('heading', { name: '商家登录' })).toBeVisible()
    await button(page, 'English').click()
    await signIn(page, '/today', { username: 'admin', password })

    const steps = page.getByRole('region', { name: 'Four steps to your first order' })
    await expect(steps.getByRole('listitem')).toHaveCount(4)
    await expect(page.getByText('Sample shop')).toBeHidden()
    await page.locator('.el-switch').click()
    await expect(page.getByRole('status').filter({ hasText: 'Open' })).toBeVisible()

    await goTo(page, 'Dishes')
    await expect(page.getByText('No dishes yet')).toBeVisible()
  })
})
