import { expect } from '@playwright/test'
import { button, orderCard, signIn, test } from './fixtures'
import { addDish, hire, ok, placeOrder, staffAt } from './shop'
import { listenTo } from './speaker'

test('after a server restart it reconnects and rings for what it missed', async ({ page, server, expectedErrors }) => {
  expectedErrors.push(/net::ERR_|WebSocket connection/)
  const speaker = await listenTo(page)
  const staff = await staffAt(server.url)
  const dishId = await addDish(staff, 'Dumplings')
  await signIn(page, '/board')
  await expect(page.getByText('Live')).toBeVisible()

  await server.stop()
  await expect(page.getByRole('alert')).toContainText('The connection is down')

  // Reconnecting is held back until the order is in, so that no push can announce it.
  await page.route('**/admin/socket/ticket', (route) => route.abort())
  await server.start()
  const missed = await placeOrder(server.url, { dishId })
  await expect(orderCard(page, missed.call)).toBeHidden()
  await page.unrouteAll()

  await expect(page.getByRole('button', { name: `New order ${missed.call}` })).toBeVisible()
  await expect(page.getByRole('alert')).toBeHidden()
  await expect.poll(speaker.isRinging).toBe(true)

  await test.step('accepting on another device silences this one', async () => {
    await ok(staff.PUT('/admin/order/confirm', { body: { id: missed.id } }))
    await expect.poll(speaker.isRinging).toBe(false)
    await expect(page.getByRole('button', { name: `New order ${missed.call}` })).toBeHidden()
  })
})

test('it says when sound is blocked, and rings with its timers stopped as in a hidden tab', async ({ page, context, server }) => {
  const dishId = await addDish(await staffAt(server.url), 'Dumplings')
  await signIn(page)
  await page.close()

  const untouched = await context.newPage()
  const speaker = await listenTo(untouched)
  await untouched.clock.install()
  // Playwright's page queries count as user gestures, so none is made until the console has asked for sound.
  await Promise.all([untouched.waitForEvent('websocket'), untouched.goto('/#/board')])
  await expect(untouched.getByText('The browser is blocking sound')).toBeVisible()
  await button(untouched, 'Turn on sound').click()
  await expect(untouched.getByText('The browser is blocking sound')).toBeHidden()

  await untouched.clock.pauseAt(Date.now() + 20_000)
  await placeOrder(server.url, { dishId })
  await expect.poll(speaker.isRinging).toBe(true)
})

test('of two clerks on one order, the second is told what the first did', async ({ page, server, expectedErrors }) => {
  expectedErrors.push(/status of 409/)
  const order = await placeOrder(server.url, { dishId: await addDish(await staffAt(server.url), 'Dumplings') })
  const colleague = await staffAt(server.url, await hire(server.url, 'Mei', 'clerk'))
  await signIn(page, '/board')

  await button(orderCard(page, order.call), 'Reject').click()
  await ok(colleague.PUT('/admin/order/confirm', { body: { id: order.id } }))
  await button(page.getByRole('dialog'), 'Reject').click()

  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(`Order ${order.call} was just handled: Accepted (Mei,`)
  await expect(orderCard(page.getByRole('region', { name: 'Preparing' }), order.call)).toBeVisible()
})
