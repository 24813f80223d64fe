import { expect, test } from 'vitest'
import type { OptionGroup } from '@/api/types'
import { defaultChoice, toggled, unfinishedGroup } from './options'

function group(min: number, max: number, ids: number[], { standard = 0, soldOut = 0 } = {}): OptionGroup {
  const options = ids.map((id) => ({ id, name: String(id), price: 0, isDefault: id === standard, soldOut: id === soldOut }))
  return { id: 0, name: '', min, max, options }
}

const size = group(1, 1, [1, 2], { standard: 2 })
const toppings = group(0, 2, [3, 4, 5])

test('required groups open on their default, or on another option when it is sold out', () => {
  expect(defaultChoice([size, toppings])).toEqual([2])
  expect(defaultChoice([group(2, 3, [6, 7, 8], { standard: 7, soldOut: 7 })])).toEqual([6, 8])
})

test('a pick-one group swaps its choice, and can be emptied only if it is optional', () => {
  expect(toggled([2, 3], size, 1)).toEqual([3, 1])
  expect(toggled([2], size, 2)).toEqual([2])
  expect(toggled([9], group(0, 1, [9]), 9)).toEqual([])
})

test('a group takes no more than its maximum', () => {
  expect(toggled([2, 3], toppings, 4)).toEqual([2, 3, 4])
  expect(toggled([2, 3, 4], toppings, 5)).toBeUndefined()
  expect(toggled([2, 3, 4], toppings, 3)).toEqual([2, 4])
})

test('a group under its minimum is unfinished', () => {
  expect(unfinishedGroup([toppings, size], [3])).toBe(size)
  expect(unfinishedGroup([toppings, size], [1])).toBeUndefined()
})
