import { expect, test } from 'vitest'
import { addUp } from '@/format/numbers'
import { likelyTenders, startingChoice, toggled, type OptionGroup } from './bill'

const option = (id: number, more = {}) => ({ id, name: `option ${id}`, price: 0, isDefault: false, soldOut: false, ...more })
const group = (min: number, max: number, ...options: OptionGroup['options']) => ({ id: 1, name: 'group', min, max, options })

test('change is exact to the fen', () => {
  expect(addUp(100, -68.7)).toBe(31.3)
  expect(addUp(0.3, -0.1, -0.2)).toBe(0)
})

test('the suggested notes all cover what is due', () => {
  expect(likelyTenders(23.5)).toEqual([30, 40, 50, 100])
  expect(likelyTenders(50)).toEqual([60, 100])
  expect(likelyTenders(200)).toEqual([])
})

test('a required group starts with its default, unless that is sold out', () => {
  expect(startingChoice(group(1, 1, option(1), option(2, { isDefault: true })))).toEqual([2])
  expect(startingChoice(group(1, 1, option(1, { isDefault: true, soldOut: true }), option(2)))).toEqual([2])
  expect(startingChoice(group(0, 2, option(1, { isDefault: true })))).toEqual([])
})

test('a tap keeps a group within its least and its most', () => {
  expect(toggled(group(1, 1), [1], 2)).toEqual([2])
  expect(toggled(group(1, 1), [1], 1)).toEqual([1])
  expect(toggled(group(0, 2), [1, 2], 3)).toEqual([2, 3])
  expect(toggled(group(0, 2), [1, 2], 1)).toEqual([2])
})
