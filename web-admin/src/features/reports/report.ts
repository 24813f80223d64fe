import { api, unwrap } from '@/api/client'
import { download } from '@/api/download'
import { sumMoney } from '@/format/numbers'
import { addDays } from '@/format/time'
import { t, type presets } from './messages'

export interface Period {
  begin: string
  end: string
}

export function presetPeriods(today: string): Record<keyof typeof presets, Period> {
  const firstOf = (day: string) => `${day.slice(0, 8)}01`
  const yesterday = addDays(today, -1)
  const lastMonthEnd = addDays(firstOf(today), -1)
  return {
    yesterday: { begin: yesterday, end: yesterday },
    week: { begin: addDays(today, -6), end: today },
    month: { begin: addDays(today, -29), end: today },
    thisMonth: { begin: firstOf(today), end: today },
    lastMonth: { begin: firstOf(lastMonthEnd), end: lastMonthEnd },
  }
}

// The API joins each series with commas.
const texts = (list: string) => (list ? list.split(',') : [])
const numbers = (list: string) => texts(list).map(Number)

export async function fetchTurnover(period: Period) {
  const { dateList, turnoverList } = await unwrap(api.GET('/admin/report/turnoverStatistics', { params: { query: period } }))
  return { days: texts(dateList), turnover: numbers(turnoverList) }
}

export async function fetchReport(period: Period) {
  const request = { params: { query: period } }
  const [{ days, turnover }, orders, diners, top] = await Promise.all([
    fetchTurnover(period),
    unwrap(api.GET('/admin/report/ordersStatistics', request)),
    unwrap(api.GET('/admin/report/userStatistics', request)),
    unwrap(api.GET('/admin/report/top10', request)),
  ])
  const completed = numbers(orders.validOrderCountList)
  const newDiners = numbers(diners.newUserList)
  return {
    days,
    turnover,
    completed,
    notCompleted: numbers(orders.orderCountList).map((placed, day) => placed - (completed[day] ?? 0)),
    newDiners,
    top: { names: texts(top.nameList), portions: numbers(top.numberList) },
    totals: {
      turnover: sumMoney(turnover.map((price) => ({ price, quantity: 1 }))),
      placed: orders.totalOrderCount,
      completed: orders.validOrderCount,
      completionRate: orders.orderCompletionRate,
      newDiners: newDiners.reduce((sum, joined) => sum + joined, 0),
      diners: numbers(diners.totalUserList).at(-1) ?? 0,
    },
  }
}

export function downloadWorkbook(period: Period) {
  return download(api.GET('/admin/report/export', { params: { query: period }, parseAs: 'blob' }), t.fileName(period.begin, period.end))
}
