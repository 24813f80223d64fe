import { expect } from '@playwright/test'
import { button, choose, confirm, field, goTo, save, signIn, test } from './fixtures'
import { addDish, newDinerAt, ok, placeOrder, staffAt } from './shop'

test('orders are searched, refunded by item and cancelled, and the trail has it', async ({ page, server }) => {
  const staff = await staffAt(server.url)
  const dishId = await addDish(staff, 'Dumplings')
  const order = await placeOrder(server.url, { dishId, portions: 3 })
  await placeOrder(server.url, { dishId })
  await ok(staff.PUT('/admin/order/confirm', { body: { id: order.id } }))

  await signIn(page, '/orders')
  await choose(page, field(page, 'Status'), 'Preparing')
  await expect(page).toHaveURL(/status=3/)
  await page.reload()
  await expect(page.getByText('1 result')).toBeVisible()

  await page.getByRole('button', { name: order.orderNumber }).click()
  const details = page.getByRole('dialog', { name: `Order ${order.call}`, exact: true })
  const { orderTime } = await ok(staff.GET('/admin/order/details/{id}', { params: { path: { id: order.id } } }))
  await expect(details).toContainText(`Placed${orderTime}`)

  await button(details, 'Refund').click()
  const refund = page.getByRole('dialog', { name: 'Refund order' })
  await refund.getByRole('spinbutton').fill('1')
  await refund.getByLabel('Reason').fill('Dropped one')
  await button(refund, 'Refund').dblclick()
  await expect(details.getByText('1 refunded')).toBeVisible()

  await button(details, 'Cancel order').click()
  await button(page.getByRole('dialog', { name: 'Cancel order' }), 'Cancel order').click()
  await expect(details.getByRole('region', { name: 'Items' })).toContainText('Refunded−¥57.00')
  await expect(details.getByRole('region', { name: 'Timeline' })).toContainText('The diner asked to cancel')

  await page.goto('/#/audit')
  await expect(page.getByRole('row', { name: 'Refunded' })).toContainText(order.orderNumber)
})

test('a flash sale is created, watched, restocked and stopped', async ({ page, server }) => {
  await addDish(await staffAt(server.url), 'Dumplings')
  const dialog = page.getByRole('dialog')
  const figure = (name: string) => page.getByRole('group', { name }).getByRole('paragraph').last()
  await signIn(page, '/sales')

  await button(page, 'New flash sale').click()
  await dialog.getByRole('combobox').first().fill('dump')
  await page.getByRole('option', { name: 'Dumplings' }).click()
  await field(dialog, 'Sale price').fill('9.9')
  await field(dialog, 'Portions').fill('2')
  await field(dialog, 'Ends').fill('2099-01-01T13:00')
  await dialog.getByText('Ask a picture sum first').click()
  await save(page)
  await page.getByRole('row', { name: 'Dumplings' }).getByRole('link', { name: 'Watch' }).click()
  await expect(figure('Remaining')).toHaveText('2')
  await expect(page.getByText('– 2099-01-01 13:00')).toBeVisible()

  const id = Number(page.url().split('/').pop())
  const diner = await newDinerAt(server.url)
  const { path } = await ok(diner.POST('/user/seckill/{id}/exposer', { params: { path: { id } }, body: {} }))
  await ok(diner.POST('/user/seckill/{id}/{path}/execution', { params: { path: { id, path } }, body: {} }))
  await expect(figure('Sold')).toHaveText('1')
  await expect(page.getByRole('row', { name: 'Unpaid' })).toBeVisible()

  await button(page, 'Add portions').click()
  await save(page)
  await expect(figure('Remaining')).toHaveText('11')
  await button(page, 'Stop now').click()
  await confirm(page, 'Stop now')
  await expect(page.getByText('Stopped')).toBeVisible()
})

test('settings, a pause, tables and batch actions reach the server', async ({ page, server, expectedErrors }) => {
  const staff = await staffAt(server.url)
  await signIn(page, '/settings')

  await test.step('settings keep their input through a refusal', async () => {
    expectedErrors.push(/status of 4\d\d .* at .*\/settings$/)
    await field(page, 'Minimum order').fill('20')
    await field(page, 'Days to order ahead').fill('99')
    await button(page, 'Add hours').click()
    await field(page, 'Closes').fill('02:00')
    await button(page, 'Save').click()
    await expect(page.getByRole('region', { name: 'Ordering ahead' }).getByRole('alert')).toContainText('14')
    await field(page, 'Days to order ahead').fill('3')
    await button(page, 'Save').click()
    await expect(button(page, 'Save')).toBeHidden()
    const hours = [{ days: [1, 2, 3, 4, 5, 6, 7], open: '10:00', close: '02:00' }]
    expect(await ok(staff.GET('/admin/shop/settings'))).toMatchObject({ minimumOrder: 20, orderAheadDays: 3, hours })
    await ok(staff.PUT('/admin/shop/settings', { body: { hours: [] } }))
    await page.reload() // Or for up to 30 seconds the console keeps those hours, by which the shop may now be closed.
  })

  await test.step('a pause stops orders until it is ended', async () => {
    const dishId = await addDish(staff, 'Batch one')
    await goTo(page, 'Today')
    await button(page, 'Pause').click()
    await page.getByRole('menuitem', { name: 'For 30 minutes' }).click()
    await expect(page.getByText('Paused until')).toBeVisible()
    await expect(placeOrder(server.url, { dishId })).rejects.toThrow('shop.closed')
    await button(page, 'Resume').click()
    await expect(button(page, 'Pause')).toBeVisible()
  })

  await test.step('a table gets a code that can be replaced', async () => {
    await goTo(page, 'Tables')
    await button(page, 'Add table').click()
    await field(page, 'Name').fill('Window')
    await save(page)
    const code = page.getByRole('link', { name: 'QR code of Window' })
    const printed = await code.getAttribute('href')
    await button(page.getByRole('listitem').filter({ has: code }), 'Replace code').click()
    await confirm(page, 'Replace code')
    await expect(code).not.toHaveAttribute('href', printed ?? '')
  })

  await test.step('dishes are taken off sale and deleted together', async () => {
    await addDish(staff, 'Batch two')
    await page.goto('/#/dishes?name=Batch')
    await page.locator('thead .el-checkbox').click()
    for (const action of ['Take off sale', 'Delete']) {
      await button(page.getByRole('toolbar', { name: '2 selected' }), action).click()
      await confirm(page, action)
      await expect(page.getByRole('switch', { checked: true })).toHaveCount(0)
    }
    await expect(page.getByText('Nothing matches these filters')).toBeVisible()
  })
})
