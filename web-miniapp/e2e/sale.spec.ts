import { expect } from '@playwright/test'
import { addDish, newDinerAt, ok, type Staff } from '../../web-admin/e2e/shop'
import { alert, enterDemo, input, press, stage, test } from './fixtures'

async function addSale(staff: Staff, { captcha = false, startsIn = 0 } = {}) {
  const { timeZone } = await ok(staff.GET('/user/shop/info'))
  // Swedish happens to write times as the API does.
  const after = (seconds: number) => new Date(Date.now() + seconds * 1000).toLocaleString('sv-SE', { timeZone })
  const dishId = await addDish(staff, 'Lucky bun')
  const body = { dishId, price: 1.5, stock: 1, beginTime: after(startsIn), endTime: after(3600), captcha }
  return (await ok(staff.POST('/admin/seckill', { body }))).id
}

test('a win counts down on server time, survives a reload and is paid for', async ({ page, staff }) => {
  await page.clock.setSystemTime(Date.now() + 5 * 3_600_000)
  await addSale(staff, { startsIn: 5 })
  await enterDemo(page)
  await press(page, /Flash sale.*Lucky bun/)
  await press(page, 'Buy now')
  await expect(page.getByRole('status')).toContainText('You got one!')
  await page.reload()
  await expect(page.getByRole('status')).toContainText('You got one!')

  await press(page, 'Go to your order')
  await expect(page.getByText(/Pay within 1[45]:\d\d/)).toBeVisible()
  await press(page, 'Pay ¥2.5')
  await expect(stage(page)).toHaveText('Waiting for the shop')
})

test('a diner who is beaten to the last one is told kindly', async ({ page, staff, server, expectedErrors }) => {
  const id = await addSale(staff)
  const rival = await newDinerAt(server.url)
  await page.route('**/execution', async (route) => {
    const { path } = await ok(rival.POST('/user/seckill/{id}/exposer', { params: { path: { id } }, body: {} }))
    await ok(rival.POST('/user/seckill/{id}/{path}/execution', { params: { path: { id, path } }, body: {} }))
    await route.continue()
  })
  await enterDemo(page)
  await press(page, /Flash sale.*Lucky bun/)
  expectedErrors.push(/409.*execution/)
  await press(page, 'Buy now')
  await expect(alert(page, 'Sorry, they have all gone')).toBeVisible()
  await expect(page.getByRole('timer')).toHaveText('Sold out')
})

test('a wrong captcha answer is explained and brings a new puzzle', async ({ page, staff, expectedErrors }) => {
  await addSale(staff, { captcha: true })
  await enterDemo(page)
  await press(page, /Flash sale.*Lucky bun/)
  await press(page, 'Buy now')
  const puzzle = page.getByRole('dialog').locator('img')
  await expect(puzzle).toHaveAttribute('src', /^data:image/)
  const first = (await puzzle.getAttribute('src')) ?? ''

  expectedErrors.push(/422.*exposer/)
  await input(page, 'Answer').fill('1')
  await press(page, 'Confirm')
  await expect(alert(page, 'The captcha is wrong')).toBeVisible()
  await expect(puzzle).not.toHaveAttribute('src', first)
})
