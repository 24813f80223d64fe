import { expect } from '@playwright/test'
import { addDish, newDinerAt, ok } from '../../web-admin/e2e/shop'
import { alert, enterDemo, input, pick, press, row, test } from './fixtures'

test('the rail follows the list, search finds a set meal, and the language can change', async ({ page }) => {
  await page.goto('/m/')
  const categories = page.getByRole('tablist').first().getByRole('tab')
  const lastDish = page.getByRole('listitem').last()
  await expect(lastDish).not.toBeInViewport()
  await categories.last().click()
  await expect(page.locator('.measured').last().getByRole('listitem').first()).toBeInViewport()
  await page.locator('#section-1').evaluate((section) => section.scrollIntoView())
  await expect(categories.nth(1)).toHaveAttribute('aria-selected', 'true')

  await input(page, 'Search').fill(' 双人 ')
  await expect(page.getByRole('listitem')).toHaveCount(1)
  await page.getByRole('listitem').click()
  await expect(page.getByRole('dialog')).toContainText(/In this set.*×\d/)
  await press(page, 'Close')

  await page.getByRole('tab', { name: 'Me', exact: true }).click()
  await pick(page, '中文')
  await page.reload()
  await expect(page.getByRole('tab', { name: '点单' })).toBeVisible()
})

test('a diner sees what is left, what is sold out, and when a closed shop opens', async ({ page, staff }) => {
  await ok(staff.PUT('/admin/dish', { body: { id: await addDish(staff, 'Plain bun'), dailyStock: 2 } }))
  await ok(staff.PUT('/admin/dish', { body: { id: await addDish(staff, 'Clear soup'), dailyStock: 0 } }))
  await ok(staff.PUT('/admin/shop/pause', { body: { minutes: 30 } }))
  await enterDemo(page)
  await expect(alert(page, /We are closed. Next open: (Today|Tomorrow) \d\d:\d\d/)).toBeVisible()
  await expect(row(page, 'Clear soup')).toContainText('Sold out')
  await expect(row(page, 'Plain bun')).toContainText('2 left')
  await page.getByRole('button', { name: 'One more Plain bun' }).click({ clickCount: 3 })
  await expect(alert(page, 'Only 2 left today')).toBeVisible()
  await expect(row(page, 'Plain bun').getByRole('status')).toHaveText('2')

  await press(page, 'Order ahead')
  await expect(page.getByRole('button', { name: 'Order and pay' })).toBeDisabled()
  await press(page, 'Choose a time')
  await page.getByRole('tab', { name: 'Tomorrow' }).click()
  await press(page, '12:30')
  await expect(page.getByRole('button', { name: 'Order and pay' })).toBeEnabled()
})

test('history comes a page at a time, and a refused demo token is renewed unseen', async ({ page, staff, server, expectedErrors }) => {
  const dishId = await addDish(staff, 'Plain bun')
  const loggingIn = page.waitForResponse('**/user/user/login')
  await enterDemo(page)
  const { data } = (await (await loggingIn).json()) as { data: { token: string } }
  const diner = await newDinerAt(server.url)
  const headers = { authentication: data.token }
  for (let number = 1; number <= 12; number++) {
    await ok(diner.POST('/user/shoppingCart/add', { headers, body: { dishId, number } }))
    const { orderNumber } = await ok(diner.POST('/user/order/submit', { headers, body: { mode: 'pickup' } }))
    await ok(diner.PUT('/user/order/payment', { headers, body: { orderNumber } }))
  }
  expectedErrors.push(/401.*\/user\//)
  await ok(diner.POST('/user/user/logout', { headers }))

  await page.getByRole('tab', { name: 'Orders' }).click()
  const orders = page.getByRole('listitem')
  await expect(orders).toHaveCount(10)
  await expect(orders.first()).toContainText('12 items')
  await orders.last().scrollIntoViewIfNeeded()
  await expect(orders).toHaveCount(12)
  await expect(orders.last()).toContainText('1 item')
})
