import { expect } from '@playwright/test'
import { addDish, ok } from '../../web-admin/e2e/shop'
import { alert, enterDemo, pick, press, test, typeAddress } from './fixtures'

// About 2.7 km from the sample shop.
test.use({ geolocation: { latitude: 30.25, longitude: 120.15 }, permissions: ['geolocation'] })

test('delivery shows its minimum, refuses an address out of range, and charges by band', async ({ page, staff }) => {
  const deliveryBands = [{ upTo: 1000, fee: 2 }, { upTo: 3000, fee: 4.5 }, { upTo: 5000, fee: 8 }]
  await ok(staff.PUT('/admin/shop/settings', { body: { minimumOrder: 15, deliveryRange: 2000, deliveryBands } }))
  await addDish(staff, 'Plain bun', 10)
  await enterDemo(page)
  await pick(page, 'Delivery')
  await press(page, 'One more Plain bun')
  await expect(page.getByText('¥15 minimum').first()).toBeVisible()
  await press(page, 'One more Plain bun')
  await press(page, 'Check out')

  await typeAddress(page)
  await press(page, 'Save address')
  await expect(alert(page, 'the shop delivers within 2000 m')).toBeVisible()

  await ok(staff.PUT('/admin/shop/settings', { body: { deliveryRange: 5000 } }))
  await page.reload()
  await press(page, 'Order and pay')
  await expect(page.getByText(/^Total\s*¥26\.5$/)).toBeVisible()
  await expect(page.getByRole('button', { name: 'Cancel order' })).toBeVisible()
})
