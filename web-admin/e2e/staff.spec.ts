import { expect } from '@playwright/test'
import { button, confirm, field, goTo, orderCard, save, signIn, test } from './fixtures'
import { addDish, newDinerAt, ok, placeOrder, staffAt } from './shop'

test('a new clerk chooses a password and gets orders and sold-out only', async ({ page, server, expectedErrors }) => {
  const owner = await staffAt(server.url)
  const dishId = await addDish(owner, 'Dumplings')
  const order = await placeOrder(server.url, { dishId, payInPerson: true })

  await signIn(page, '/staff')
  await button(page, 'Add employee').click()
  await field(page.getByRole('dialog'), 'Name').fill('Mei')
  await field(page, 'Username').fill('mei')
  await save(page)
  const oneTime = await page.getByRole('dialog').locator('code').innerText()
  await button(page, 'Done').click()
  await button(page, 'My account').click()
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(field(page, 'Password')).toBeVisible()

  await signIn(page, '/today', { username: 'mei', password: oneTime })
  await field(page, 'Current password').fill(oneTime)
  await field(page, 'New password').fill('steamed-not-fried')
  await field(page, 'Repeat it').fill('steamed-not-fried')
  await button(page, 'Save').click()

  await test.step('other screens are neither offered nor reachable', async () => {
    await expect(page.getByRole('navigation').getByRole('link')).toHaveText(['Today', /^Board/, 'Counter', 'Orders', 'Sold out'])
    await page.goto('/#/reports')
    await expect(page).toHaveURL(/#\/today$/)
    await expect(page.getByRole('region', { name: 'Orders today' })).toContainText('All1')
    await expect(page.getByText('Turnover')).toBeHidden()
  })

  await test.step('cash is collected, and only a manager may then cancel or refund', async () => {
    await button(orderCard(page, order.call), 'Accept').click()
    await button(orderCard(page, order.call), 'Mark ready').click()
    await button(orderCard(page, order.call), 'Paid, complete').click()
    await goTo(page, 'Orders')
    await page.getByRole('button', { name: order.orderNumber }).click()
    const details = page.getByRole('dialog', { name: `Order ${order.call}` })
    await expect(details.getByRole('region', { name: 'Payments and refunds' })).toContainText('Mei')
    await expect(details.getByRole('button', { name: /Cancel order|Refund/ })).toHaveCount(0)
    await page.keyboard.press('Escape')
  })

  await test.step('one tap marks a dish sold out', async () => {
    await goTo(page, 'Sold out')
    await button(page, 'Dumplings: sold out').click()
    await expect(button(page, 'Dumplings: sold out')).toHaveAttribute('aria-pressed', 'true')
    await expect(placeOrder(server.url, { dishId })).rejects.toThrow('sold_out')
  })

  await test.step('being disabled ends the session, and says so', async () => {
    expectedErrors.push(/status of 401/)
    const { records } = await ok(owner.GET('/admin/employee/page', { params: { query: { name: 'Mei' } } }))
    await ok(owner.POST('/admin/employee/status/{status}', { params: { path: { status: 0 }, query: { id: records[0]?.id ?? 0 } } }))
    await expect(page.getByText('You were signed out')).toBeVisible()
  })
})

test('an owner changes their password, stays signed in, and looks after a diner', async ({ page, server, expectedErrors }) => {
  expectedErrors.push(/status of 4\d\d .* at .*\/(editPassword|ticket)$/)
  const visitor = await newDinerAt(server.url)
  const phone = '13800138000'
  await ok(visitor.POST('/user/user/register', { body: { phone, password: 'forgotten-soon', name: 'Lin' } }))
  await signIn(page, '/diners')

  await button(page, 'My account').click()
  await page.getByRole('menuitem', { name: 'Change password' }).click()
  for (const label of ['Current password', 'New password', 'Repeat it']) await field(page, label).fill('steamed-not-fried')
  await button(page, 'Save').click()
  await expect(field(page, 'Current password')).toBeFocused()
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible()
  await field(page, 'Current password').fill('123456')
  await save(page)

  const row = page.getByRole('row', { name: phone })
  await button(row, 'Reset password').click()
  await confirm(page, 'Reset password')
  const password = await page.getByRole('dialog').locator('code').innerText()
  expect(await ok(visitor.POST('/user/user/login', { body: { phone, password } }))).toHaveProperty('token')
  await button(page, 'Done').click()

  await button(row, 'Block').click()
  await confirm(page, 'Block')
  await expect(button(row, 'Unblock')).toBeVisible()
})
