import { readFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { strFromU8, unzipSync } from 'fflate'
import { button, choose, field, goTo, orderCard, save, signIn, test } from './fixtures'
import { ok, placeOrder, staffAt } from './shop'
import { listenTo } from './speaker'

test('a shop builds a menu, hears an order, completes it, and finds it in the reports', async ({ page, server, expectedErrors }) => {
  const speaker = await listenTo(page)
  const dialog = page.getByRole('dialog')
  await signIn(page)

  await test.step('a category', async () => {
    await goTo(page, 'Categories')
    await button(page, 'New category').click()
    await field(dialog, 'Name').fill('Tea bar')
    await save(page)
    await expect(page.getByRole('row', { name: 'Tea bar' })).toBeVisible()
  })

  await test.step('a dish with a picture and priced options, after one refusal', async () => {
    await goTo(page, 'Dishes')
    await button(page, 'New dish').click()
    await field(dialog, 'Name').fill('Oolong <b>tea</b>')
    await choose(page, field(dialog, 'Category'), 'Tea bar')
    await field(dialog, 'Price').fill('１２.５')
    const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 200, height: 200 } })
    await field(dialog, 'Upload a picture').setInputFiles({ name: 'tea.png', mimeType: 'image/png', buffer: picture })
    await expect(dialog.getByRole('img', { name: 'Picture' })).toHaveJSProperty('naturalWidth', 200)
    await button(dialog, 'Size').click()
    await field(dialog, 'Large: Extra price').fill('2')

    expectedErrors.push(/status of 4\d\d .* at .*\/admin\/dish$/)
    await field(dialog, 'At least').fill('3')
    await button(dialog, 'Save').click()
    await expect(dialog.getByRole('group', { name: 'Size' }).getByRole('alert')).toContainText('must not exceed')
    await expect(field(dialog, 'Name')).toHaveValue('Oolong <b>tea</b>')

    await field(dialog, 'At least').fill('1')
    await save(page)
    await expect(page.getByRole('row', { name: 'Oolong <b>tea</b>' })).toContainText('¥12.50')

    await button(page.getByRole('row', { name: 'Oolong' }), 'Edit').click()
    await field(dialog, 'Large: Extra price').fill('3')
    await save(page)
  })

  await test.step('a set meal', async () => {
    await goTo(page, 'Set meals')
    await button(page, 'New set meal').click()
    await field(dialog, 'Name').fill('Tea for two')
    await choose(page, field(dialog, 'Category'), /./)
    await field(dialog, 'Price').fill('22')
    await dialog.getByRole('combobox', { name: 'Search and add a dish' }).fill('oolong')
    await page.getByRole('option', { name: 'Oolong' }).click()
    await dialog.getByRole('spinbutton').fill('2')
    await expect(dialog).toContainText('¥25.00 if ordered separately')
    await save(page)
    await expect(page.getByRole('row', { name: 'Tea for two' })).toContainText('¥22.00')
  })

  const [dish] = await ok((await staffAt(server.url)).GET('/admin/dish/list', { params: { query: { name: 'Oolong' } } }))
  const large = dish?.optionGroups[0]?.options[1]
  const remark = '<img src=x onerror=alert(1)> less ice'
  await expect.poll(speaker.isRinging).toBe(false)
  const order = await placeOrder(server.url, { dishId: dish?.id ?? 0, optionIds: [large?.id ?? 0], portions: 2, remark })

  await test.step('it rings on any screen, and the notice opens it', async () => {
    await expect.poll(speaker.isRinging).toBe(true)
    await expect(page).toHaveTitle(/^\(1\)/)
    await page.getByRole('button', { name: `New order ${order.call}` }).click()
    await expect(dialog.getByText(remark)).toBeVisible()
    await expect(dialog.getByRole('region', { name: 'Items' })).toContainText('Total¥33.00')
    await page.keyboard.press('Escape')
  })

  await test.step('a reminder has its own sound', async () => {
    await goTo(page, 'Board')
    await order.remind()
    await expect(page.getByRole('button', { name: `Reminder for ${order.call}` })).toBeVisible()
    await expect(orderCard(page, order.call)).toContainText('Reminded ×1')
    expect(await speaker.reminders()).toBe(1)
  })

  await test.step('a tap moves it through each column', async () => {
    const inColumn = (name: string) => orderCard(page.getByRole('region', { name, exact: true }), order.call)
    await expect(inColumn('New').getByText(remark)).toBeVisible()
    await expect(inColumn('New')).toContainText('just now')
    await button(inColumn('New'), 'Accept').click()
    await expect.poll(speaker.isRinging).toBe(false)
    await button(inColumn('Preparing'), 'Mark ready').click()

    const tv = await page.context().newPage()
    await tv.goto('/#/serving')
    await expect(tv.getByRole('region', { name: 'Ready' }).getByRole('listitem')).toHaveText([String(order.pickupNumber)])
    await tv.close()

    await button(inColumn('Out or ready'), 'Complete').click()
    await expect(orderCard(page, order.call)).toBeHidden()
  })

  await test.step('the figures, charts and workbook have it', async () => {
    await goTo(page, 'Today')
    await expect(page.getByRole('group', { name: 'Turnover' })).toContainText('¥33.00')
    await goTo(page, 'Reports')
    await expect(page.getByRole('group', { name: 'Turnover' })).toContainText('¥33.00')
    await expect(page.getByRole('region', { name: 'Top ten' }).locator('svg')).toContainText('Oolong <b>tea</b>')

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()])
    const sheet = unzipSync(await readFile(await download.path()))['xl/worksheets/sheet1.xml']
    expect(strFromU8(sheet ?? new Uint8Array())).toMatch(/<c r="C4"[^>]*><v>33<\/v>/)

    await page.getByText('Yesterday').click()
    await expect(page.getByRole('group', { name: 'Turnover' })).toContainText('¥0.00')
  })
})
