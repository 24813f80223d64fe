import { expect, test } from 'vitest'
import { countdown, daysAhead, parseTime } from './time'

test.each([
  [-5000, '00:00'],
  [1, '00:01'],
  [899_000, '14:59'],
  [3_600_000, '01:00:00'],
  [93_789_000, '26:03:09'],
])('%d ms counts down as %s', (ms, text) => {
  expect(countdown(ms)).toBe(text)
})

test("days turn at the shop's midnight", () => {
  const now = parseTime('2026-12-31 23:59:59')
  const times = ['2026-12-30 23:59:59', '2026-12-31 00:00:00', '2027-01-01 00:00:00']
  expect(times.map((time) => daysAhead(time, now))).toEqual([-1, 0, 1])
})
