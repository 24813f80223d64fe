import { expect, test } from 'vitest'
import { readableDetail } from './detail'

test.each([
  ['shop.status', '0 → 1', 'off → on'],
  ['employee.role', 'clerk → manager', 'Clerk → Manager'],
  ['shop.settings', 'autoAccept: false → true\nnotice: "" → "true noodles"', 'Accept automatically: off → on\nNotice to diners: "" → "true noodles"'],
  ['order.cancel', 'phone: false number', 'phone: false number'],
])('%s reads in words', (action, detail, readable) => {
  expect(readableDetail({ action, detail })).toBe(readable)
})
