import { readFile } from 'node:fs/promises'
import { expect, type Page } from '@playwright/test'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { button, field, goTo, orderCard, save, signIn, test } from './fixtures'
import { addDish, ok, placeOrder, staffAt } from './shop'

/** Types rows under the header of a downloaded template. */
function filled(template: Buffer, rows: string[][]) {
  const parts = unzipSync(template)
  const sheet = 'xl/worksheets/sheet1.xml'
  const markup = rows.map((cells) => `<row>${cells.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('')}</row>`).join('')
  parts[sheet] = strToU8(strFromU8(parts[sheet] ?? new Uint8Array()).replace('</sheetData>', `${markup}</sheetData>`))
  return Buffer.from(zipSync(parts))
}

async function downloaded(page: Page, label: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()])
  return readFile(await download.path())
}

test('a workbook is corrected, previewed and imported, and its export changes nothing', async ({ page, server }) => {
  await addDish(await staffAt(server.url), 'Dumplings', 18)
  await signIn(page, '/dishes')
  await button(page, 'Import').click()
  const dialog = page.getByRole('dialog')
  const choose = (buffer: Buffer) => field(dialog, 'Choose or drop an .xlsx file').setInputFiles({ name: 'menu.xlsx', mimeType: 'application/zip', buffer })
  const template = await downloaded(page, 'Download the template')
  const withPrice = (price: string) => filled(template, [['Soups', 'Dumplings', '19.9元'], ['Soups', 'Borscht', price]])

  await choose(withPrice('ask'))
  await expect(dialog.getByRole('listitem')).toContainText(/Row 3, column C.*Price “ask” must be an amount/)
  await expect(button(dialog, 'Import')).toBeDisabled()

  await choose(withPrice('￥１２'))
  await expect(dialog.getByRole('listitem')).toHaveText([/Changed.*Dumplings.*Price 18.00 → 19.90/, /New.*Borscht.*¥12.00/])
  await expect(dialog).toContainText('New categories: Soups')
  await button(dialog, 'Import 2 dishes').click()
  await expect(page.getByRole('row', { name: 'Borscht' })).toContainText('¥12.00')
  await expect(page.getByRole('row', { name: 'Dumplings' })).toContainText('¥19.90')

  const exported = await downloaded(page, 'Export')
  await button(page, 'Import').click()
  await choose(exported)
  await expect(dialog).toContainText('The workbook matches the menu')
})

test('the browser prints a ticket, a reprint and a cancellation, and a stuck printer is announced', async ({ page, server }) => {
  const staff = await staffAt(server.url)
  const order = await placeOrder(server.url, { dishId: await addDish(staff, '红烧牛肉 Noodles'), remark: '<b>no onion</b>' })
  // A headless browser has no dialog, so the page's own stays open until the test ends it.
  await page.addInitScript(() => (window.print = () => document.body.setAttribute('data-printing', '')))
  async function printed() {
    await expect(page.locator('body')).toHaveAttribute('data-printing')
    await page.emulateMedia({ media: 'print' })
    await expect(page.locator('main')).toBeHidden()
    const text = await page.locator('.tickets-to-print').innerText()
    const edges = await page.locator('.tickets-to-print p', { hasText: /\d\.\d\d$/ }).evaluateAll((lines) => lines.map((line) => line.lastElementChild?.getBoundingClientRect().right ?? NaN))
    expect(Math.max(...edges) - Math.min(...edges), 'prices line up').toBeLessThan(1)
    await page.emulateMedia({ media: 'screen' })
    await page.evaluate(() => {
      document.body.removeAttribute('data-printing')
      dispatchEvent(new Event('afterprint'))
    })
    return text
  }

  await signIn(page, '/printers')
  await page.getByRole('region', { name: 'Print from this device' }).locator('.el-switch').click()
  await goTo(page, 'Board')
  await button(orderCard(page, order.call), 'Accept').click()
  expect(await printed()).toMatch(new RegExp(`^${order.call} 自取.*＜b＞no onion＜/b＞.*红烧牛肉 Noodles +x1  18.00`, 's'))
  await button(page, order.call).click()
  await button(page, 'Print here').click()
  expect(await printed()).toMatch(/^【补打】/)
  await ok(staff.PUT('/admin/order/cancel', { body: { id: order.id } }))
  expect(await printed()).toMatch(/^【订单已取消】/)

  await page.goto('/#/printers')
  await button(page, 'Add printer').click()
  await field(page, 'Name').fill('Kitchen')
  await field(page, 'IP address').fill('192。168。1。50')
  await save(page)
  await expect(page.getByRole('article', { name: 'Kitchen' })).toContainText('192.168.1.50:9100')

  // The sample shop contacts no printer, so none can fail in it.
  const stuck = (await ok(staff.GET('/admin/printer/list'))).map((printer) => ({ ...printer, waiting: 2, failure: { zh: '缺纸', en: 'It is out of paper.' } }))
  await page.route('**/admin/printer/list', (route) => route.fulfill({ json: { code: 1, data: stuck } }))
  await page.goto('/#/board')
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('Printer “Kitchen” has 2 tickets waiting. It is out of paper.')
})
