import { expect, test } from 'vitest'
import { money, parseNumber, sumMoney } from './numbers'

test.each([
  [0, '¥0.00'],
  [1234.5, '¥1,234.50'],
  [-6, '−¥6.00'],
])('money(%d) is %s', (yuan, text) => {
  expect(money(yuan)).toBe(text)
})

test('sums stay exact to the fen', () => {
  expect(sumMoney([{ price: 19.9, quantity: 3 }, { price: 0.1, quantity: 2 }])).toBe(59.9)
})

test.each([
  [' 18 ', 18],
  ['１８．５', 18.5],
  ['18。5', 18.5],
  ['￥1,280.50', 1280.5],
  ['9.900元', 9.9],
  ['.5', 0.5],
  ['  ', null],
  ['9.999', NaN],
  ['9,9', NaN],
  ['1e3', NaN],
  ['.', NaN],
  ['1 8', NaN],
])('a typed price of "%s" is %s', (typed, value) => {
  expect(parseNumber(typed, 2)).toBe(value)
})

test('a count takes no fraction', () => {
  expect(parseNumber('2.5', 0)).toBeNaN()
  expect(parseNumber('20', 0)).toBe(20)
})
