import { expect } from '@playwright/test'
import { addDish, ok } from '../../web-admin/e2e/shop'
import { alert, bag, enterDemo, input, press, row, stage, test } from './fixtures'

test('checkout names a changed price and a withdrawn dish, and keeps the rest', async ({ page, staff, expectedErrors }) => {
  const bun = await addDish(staff, 'Plain bun', 10)
  const soup = await addDish(staff, 'Clear soup', 5)
  await enterDemo(page)
  await press(page, 'One more Plain bun')
  await press(page, 'One more Clear soup')
  await press(page, 'Check out')
  await expect(page.getByText(/^Total\s*¥17$/)).toBeVisible()

  expectedErrors.push(/409.*order\/submit/)
  await ok(staff.PUT('/admin/dish', { body: { id: bun, price: 12.5 } }))
  await press(page, 'Order and pay')
  await expect(alert(page, 'The total is now ¥19.5')).toBeVisible()
  await expect(row(page, 'Plain bun')).toContainText('Was ¥10, now ¥12.5')

  await ok(staff.POST('/admin/dish/status/{status}', { params: { path: { status: 0 }, query: { id: [soup] } } }))
  await press(page, 'Order and pay')
  await expect(alert(page, 'Clear soup')).toBeVisible()
  await press(row(page, 'Clear soup'), 'Remove')
  await press(page, 'Order and pay')
  await expect(stage(page)).toHaveText('Waiting for the shop')
  await expect(page.getByText(/^Total\s*¥13\.5$/)).toBeVisible()
})

test('quick taps end on the right count, and a double tap with a lost reply makes one order', async ({ page, staff, expectedErrors }) => {
  await addDish(staff, 'Plain bun', 10)
  await enterDemo(page)
  let release = () => {}
  const held = new Promise<void>((resolve) => (release = resolve))
  await page.route('**/shoppingCart/add', (route) => held.then(() => route.continue()))
  await page.getByRole('button', { name: 'One more Plain bun' }).click({ clickCount: 9 })
  await page.getByRole('button', { name: 'One less Plain bun' }).click({ clickCount: 2 })
  await expect(row(page, 'Plain bun').getByRole('status')).toHaveText('7')
  release()
  await expect(bag(page)).toContainText('¥70')

  await press(page, 'Check out')
  expectedErrors.push(/ERR_FAILED.*order\/submit/)
  await page.route('**/order/submit', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await press(page, 'Order and pay')
  await expect(alert(page, 'it will not order twice')).toBeVisible()
  await page.getByRole('button', { name: 'Try again' }).dblclick()
  await expect(stage(page)).toHaveText('Waiting for the shop')

  const { records } = await ok(staff.GET('/admin/order/conditionSearch', { params: { query: { page: 1, pageSize: 50 } } }))
  expect(records.filter((order) => order.orderDishes.includes('Plain bun'))).toMatchObject([{ amount: 77, payStatus: 1 }])
})

test('a lost connection offers a retry', async ({ page, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED.*\/user\//)
  await page.route('**/user/**', (route) => route.abort())
  await page.goto('/m/')
  await expect(page.getByText('No connection')).toBeVisible()
  await page.unroute('**/user/**')
  await press(page, 'Try again')
  await expect(row(page, '珍珠奶茶').first()).toBeVisible()
})

test.describe('a real shop without WeChat', () => {
  test.use({ serverOptions: { command: 'serve', env: { KAIFAN_ADMIN_PASSWORD: 'rice-and-noodles' } } })

  test('a diner signs up, loses their token at checkout, logs in again and pays on handover', async ({ page, staff, server, expectedErrors }) => {
    await ok(staff.POST('/admin/category', { body: { name: 'Buns', type: 1, status: 1 } }))
    await addDish(staff, 'Plain bun')
    await ok(staff.PUT('/admin/shop/{status}', { params: { path: { status: 1 } } }))
    await page.goto('/m/')
    await press(page, 'One more Plain bun')
    await expect(page.getByRole('dialog')).not.toContainText('demo')
    await press(page, 'Create an account')
    await input(page, 'Phone').fill('13800138000')
    await input(page, 'Password').fill('noodles-4-me')
    await press(page, 'Sign up')

    const quoting = page.waitForRequest('**/order/quote')
    await press(page, 'Check out')
    await input(page, 'Allergies').fill('no chives')
    const authentication = (await quoting).headers().authentication ?? ''
    expect((await fetch(`${server.url}/user/user/logout`, { method: 'POST', headers: { authentication } })).ok).toBe(true)

    expectedErrors.push(/401.*\/user\//)
    await press(page, 'Place order')
    await input(page, 'Password').fill('not-my-password')
    await press(page, /^Log in$/)
    await expect(alert(page.getByRole('dialog'), /password/)).toBeVisible()
    await page.locator('input[type=password]').fill('noodles-4-me')
    await press(page, /^Log in$/)
    await expect(stage(page)).toHaveText('Waiting for the shop')
    await expect(page.getByText('no chives')).toBeVisible()
    await expect(page.getByText('Pay on handover')).toBeVisible()

    await page.goBack()
    await page.getByRole('tab', { name: 'Me', exact: true }).click()
    await press(page, 'Change password')
    await input(page, 'Current password').fill('noodles-4-me')
    await input(page, 'characters or more').fill('dumplings-4-me')
    await press(page, 'Save the new password')
    await expect(alert(page, 'Your password is changed')).toBeVisible()
  })
})
