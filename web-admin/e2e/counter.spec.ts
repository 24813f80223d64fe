import { readFile } from 'node:fs/promises'
import { expect, type Download, type Page } from '@playwright/test'
import { strFromU8, unzipSync } from 'fflate'
import { button, field, goTo, orderCard, signIn, test } from './fixtures'
import { addDish, ok, staffAt } from './shop'

const tile = (page: Page, name: string) => page.getByRole('button', { name: new RegExp(`^${name}`) })

async function sheetOf(download: Promise<Download>) {
  const parts = unzipSync(await readFile(await (await download).path()))
  return strFromU8(parts['xl/worksheets/sheet1.xml'] ?? new Uint8Array())
}

test('counter orders go through the board to the day close and the export', async ({ page, server, expectedErrors }) => {
  expectedErrors.push(/net::ERR_FAILED|status of 409/)
  const staff = await staffAt(server.url)
  const dumplings = await addDish(staff, 'Dumplings', 18)
  const bill = page.getByRole('region', { name: 'Bill' })
  const dialog = page.getByRole('dialog')
  await signIn(page, '/counter')

  await test.step('a walk-in pays cash, past a price change and a lost reply', async () => {
    await tile(page, 'Dumplings').dblclick()
    await tile(page, '珍珠奶茶').click()
    await dialog.getByRole('button', { name: '大杯' }).click()
    await button(dialog, 'Add ¥17.00').click()
    await field(bill, 'Remark').fill('=no onion')
    await page.reload()
    await expect(bill).toContainText('Total¥56.00')

    await button(bill, 'Take cash').click()
    await field(dialog, 'Cash handed over').fill('50')
    await button(dialog, 'Paid, send to kitchen').click()
    await expect(dialog.getByRole('alert')).toHaveText('That is less than is due')
    await button(dialog, '¥100').click()
    await expect(dialog.getByRole('group', { name: 'Change' })).toContainText('¥44.00')

    await ok(staff.PUT('/admin/dish', { body: { id: dumplings, price: 19.9 } }))
    await button(dialog, 'Paid, send to kitchen').click()
    await expect(dialog.getByRole('alert')).toContainText('The total is now ¥59.80')

    await page.route('**/admin/order/counter', (route) => route.fetch().then(() => route.abort()), { times: 1 })
    await button(dialog, 'Paid, send to kitchen').click()
    await expect(dialog.getByRole('alert')).toContainText('No answer came')
    await button(dialog, 'Paid, send to kitchen').click()
    await expect(bill.getByRole('status')).toContainText('#1Change ¥40.20')
  })

  await test.step('a caller pays on delivery, and the bill is frozen from a lost reply until it is sent again', async () => {
    await bill.getByText('Delivery').click()
    await tile(page, 'Dumplings').click()
    await expect(button(bill, 'Pay later')).toBeDisabled()
    await field(bill, 'Phone').fill('138 0013 8000')
    await field(bill, 'Address').fill('8 Osmanthus Lane')
    await page.route('**/admin/order/counter', (route) => route.fetch().then(() => route.abort()), { times: 1 })
    await button(bill, 'Pay later').click()
    await expect(bill).toContainText('may have been placed')
    await page.reload()
    await tile(page, 'Dumplings').dispatchEvent('click')
    await expect(bill).toContainText('1 item')
    await button(bill, 'Send again').click()
    await expect(bill.getByRole('status')).toContainText('#2Collect ¥26.90 on handover')
  })

  await test.step('both are in the kitchen, and neither rang here', async () => {
    await goTo(page, 'Board')
    await expect(page.getByRole('region', { name: 'Preparing' }).getByRole('article')).toHaveCount(2)
    await expect(orderCard(page, '#2')).toContainText('8 Osmanthus Lane')
    await expect(page.getByRole('button', { name: 'New order' })).toBeHidden()
    await button(orderCard(page, '#1'), 'Mark ready').click()
    await button(orderCard(page, '#1'), 'Complete').click()
    await expect(orderCard(page, '#1')).toBeHidden()
  })

  await test.step('the day is closed, and again after late cash', async () => {
    await goTo(page, 'Day close')
    const cash = page.getByRole('region', { name: 'Cash' })
    await expect(page.getByRole('group', { name: 'Turnover' })).toContainText('¥59.80')
    await expect(page.getByRole('region', { name: 'Orders still open' })).toContainText('Not paid')
    await field(cash, 'Opening float').fill('200')
    await field(cash, 'Cash counted').fill('259')
    await button(cash, 'Close the day').click()
    await expect(cash).toContainText('Cash counted¥259.00Over or short¥0.80 short')

    const { records } = await ok(staff.GET('/admin/order/conditionSearch', { params: { query: { status: 3 } } }))
    await ok(staff.PUT('/admin/order/collect/{id}', { params: { path: { id: records[0]?.id ?? 0 } } }))
    await expect(page.getByText('has changed since it was closed: net +¥26.90')).toBeVisible()
    await button(page, 'Look').click()
    await field(cash, 'Cash counted').fill('286.7')
    await button(cash, 'Close again').click()
    await expect(cash).toContainText('Cash counted¥286.70Over or shortAgrees')

    const download = page.waitForEvent('download')
    await button(page, 'Export').click()
    expect(await sheetOf(download)).toContain('<v>286.7</v>')
    await page.emulateMedia({ media: 'print' })
    await expect(page.getByRole('navigation')).toBeHidden()
    await expect(button(page.getByRole('region', { name: 'From net to turnover' }), '#2')).toBeVisible()
    await page.emulateMedia({ media: 'screen' })
  })

  await test.step('an export that is cut short is not saved, and a whole one is', async () => {
    await goTo(page, 'Orders')
    await button(page, 'Export orders').click()
    await page.route('**/admin/order/export', async (route) => {
      const whole = await route.fetch()
      await route.fulfill({ response: whole, body: (await whole.body()).subarray(0, -100) })
    }, { times: 1 })
    await button(dialog, 'Export .xlsx').click()
    await expect(dialog.getByRole('alert')).toContainText('no file was saved')
    const download = page.waitForEvent('download')
    await button(dialog, 'Export .xlsx').click()
    expect(await sheetOf(download)).toContain('>=no onion</t>')
  })
})
