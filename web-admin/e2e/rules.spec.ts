import { expect } from '@playwright/test'
import { button, field, save, signIn, test } from './fixtures'
import { addDish, ok, staffAt } from './shop'

test('distance bands, a holiday and daily portions are saved from their forms', async ({ page, server }) => {
  const staff = await staffAt(server.url)
  await signIn(page, '/settings')
  await button(page, 'Add a band').click()
  await button(page, 'Add a band').click()
  await field(page, 'Fee').first().fill('3.5')
  await page.getByPlaceholder('Add a holiday').fill('2099-02-06')
  await page.keyboard.press('Enter')
  await button(page, 'Save').click()
  await expect(button(page, 'Save')).toBeHidden()
  const deliveryBands = [{ upTo: 2000, fee: 3.5 }, { upTo: 4000, fee: 6 }]
  expect(await ok(staff.GET('/admin/shop/settings'))).toMatchObject({ deliveryBands, holidays: ['2099-02-06'] })

  const id = await addDish(staff, 'Rationed bun')
  await page.goto('/#/dishes?name=Rationed')
  for (const [typed, dailyStock] of [['12', 12], ['', null]] as const) {
    await page.getByRole('button', { name: /^Edit/ }).click()
    await field(page, 'Daily portions').fill(typed)
    await save(page)
    expect(await ok(staff.GET('/admin/dish/{id}', { params: { path: { id } } }))).toMatchObject({ dailyStock })
  }
})
