import { expect, test } from 'vitest'
import { addDays, instantOf, shortTime, timeAt } from './time'

test('a shop time converts in the shop’s zone, both ways', () => {
  const instant = instantOf('2027-03-08 07:00:00', 'Asia/Shanghai')
  expect(new Date(instant).toISOString()).toBe('2027-03-07T23:00:00.000Z')
  expect(timeAt(instant, 'Asia/Shanghai')).toBe('2027-03-08 07:00:00')
})

test('a wait across the start of daylight saving is its real length', () => {
  const zone = 'America/New_York'
  expect(instantOf('2027-03-14 03:05:00', zone) - instantOf('2027-03-14 01:55:00', zone)).toBe(10 * 60_000)
})

test('days add across months and years', () => {
  expect(addDays('2027-01-02', -6)).toBe('2026-12-27')
})

test.each([
  ['2027-03-08 12:30:15', '12:30'],
  ['2027-03-09 12:30:15', '03-09 12:30'],
  ['2026-03-08 12:30:15', '2026-03-08 12:30'],
])('%s is shown as %s', (time, text) => {
  expect(shortTime(time, '2027-03-08 09:00:00')).toBe(text)
})
