import { expect, test } from 'vitest'
import { presetPeriods } from './report'

test('presets count back from the business day', () => {
  expect(presetPeriods('2028-03-01')).toEqual({
    yesterday: { begin: '2028-02-29', end: '2028-02-29' },
    week: { begin: '2028-02-24', end: '2028-03-01' },
    month: { begin: '2028-02-01', end: '2028-03-01' },
    thisMonth: { begin: '2028-03-01', end: '2028-03-01' },
    lastMonth: { begin: '2028-02-01', end: '2028-02-29' },
  })
})
