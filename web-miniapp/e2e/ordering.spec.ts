import { expect } from '@playwright/test'
import { addDish, ok, owner } from '../../web-admin/e2e/shop'
import { listenTo } from '../../web-admin/e2e/speaker'
import { alert, bag, enterDemo, input, orderIdOf, pick, press, row, stage, test, typeAddress } from './fixtures'

test('a large tea with two toppings, from the menu to the counter, with the console beside it', async ({ page, browser, server }) => {
  const desk = await browser.newPage({ viewport: { width: 1280, height: 800 }, isMobile: false, hasTouch: false })
  const speaker = await listenTo(desk)
  await desk.goto(`${server.url}/#/board`)
  await desk.getByLabel('Username', { exact: true }).fill(owner.username)
  await desk.getByLabel('Password', { exact: true }).fill(owner.password)
  await desk.keyboard.press('Enter')

  await page.goto('/m/')
  await press(row(page, '珍珠奶茶').first(), 'Choose')
  const sheet = page.getByRole('dialog')
  await pick(sheet, '大杯')
  await sheet.getByRole('checkbox', { name: '椰果' }).click()
  await sheet.getByRole('checkbox', { name: '布丁' }).click()
  await expect(sheet).toContainText('¥22')
  await press(sheet, 'Add to bag')
  await press(page, 'Try it as a demo diner')
  await expect(bag(page)).toContainText('¥22')

  await press(page, 'Check out')
  await input(page, 'Allergies').fill('<b>less</b> ice')
  await press(page, 'Order and pay')
  await expect(stage(page)).toHaveText('Waiting for the shop')
  await expect(row(page, '珍珠奶茶')).toContainText(/大杯.*椰果 \/ 布丁/)
  await expect(page.getByText('Paid', { exact: true })).toBeVisible()
  await expect(page.getByText('<b>less</b> ice')).toBeVisible()

  const card = desk.getByRole('article').filter({ hasText: '<b>less</b> ice' })
  await expect(card).toContainText('布丁')
  await expect.poll(speaker.isRinging).toBe(true)
  await press(page, 'Remind')
  await expect(card).toContainText('Reminded')
  await press(card, 'Accept')
  await expect(stage(page)).toHaveText('Being prepared')
  await press(card, 'Mark ready')
  await expect(alert(page, /Number \d+ is ready/)).toBeVisible()
  await press(card, 'Complete')
  await expect(stage(page)).toHaveText('Completed')
  await desk.close()

  await press(page, 'Order again')
  await expect(bag(page)).toContainText('¥22')
})

test.describe('with a position', () => {
  test.use({ geolocation: { latitude: 30.25, longitude: 120.15 }, permissions: ['geolocation'] })

  test('a delivery to a new address at a chosen time, then cancelled and refunded', async ({ page, staff }) => {
    await addDish(staff, 'Plain bun', 9.9)
    await enterDemo(page)
    await pick(page, 'Delivery')
    await press(page, 'One more Plain bun')
    await press(page, 'Check out')
    await expect(alert(page, 'Add a delivery address first')).toBeVisible()

    await typeAddress(page, '１３８ 0013 8000')
    const saving = page.waitForRequest((request) => request.method() === 'POST' && request.url().endsWith('/addressBook'))
    await press(page, 'Save address')
    // In Hangzhou a GCJ-02 point lies about 500 m south-east of the GPS one.
    expect((await saving).postDataJSON()).toMatchObject({ latitude: expect.closeTo(30.2477, 3), longitude: expect.closeTo(120.1547, 3), districtCode: '330106' })
    await expect(page.getByRole('button', { name: '桂花巷 8 号' })).toContainText(/Default.*Home.*13800138000/)

    await press(page, 'Delivery time')
    await page.getByRole('tab', { name: 'Tomorrow' }).click()
    await press(page, '12:30')
    await press(page, 'Order and pay')
    await expect(page.getByText('Expected: Tomorrow 12:30')).toBeVisible()
    await expect(page.getByText(/^Total\s*¥16\.9$/)).toBeVisible()

    await press(page, 'Cancel order')
    await page.getByText('Yes', { exact: true }).click()
    await expect(page.getByText('You cancelled this order.')).toBeVisible()
    await expect(page.getByText(/^Refunded.*¥16\.9$/)).toBeVisible()
  })
})

test('a guest orders for a table without registering', async ({ page, staff }) => {
  await addDish(staff, 'Plain bun')
  await ok(staff.POST('/admin/table', { body: { name: 'Window 7' } }))
  const table = (await ok(staff.GET('/admin/table/list'))).find(({ name }) => name === 'Window 7')
  await page.goto(`/m/?table=${table?.code}`)
  await press(page, 'One more Plain bun')
  await press(page, 'Check out')
  await expect(page.getByText('Table Window 7')).toBeVisible()
  await pick(page, 'Pay on handover')
  await press(page, 'Place order')
  await expect(stage(page)).toHaveText('Waiting for the shop')

  const order = await ok(staff.GET('/admin/order/details/{id}', { params: { path: { id: orderIdOf(page) } } }))
  expect(order).toMatchObject({ mode: 'table', tableName: 'Window 7', amount: 18, payMethod: 3, payStatus: 0 })

  // Away from the table, the guest is asked to log in before filling a cart that they could not order.
  await page.goto('/m/')
  await press(page, 'One more Plain bun')
  await expect(page.getByRole('dialog', { name: 'Log in' })).toBeVisible()
})
