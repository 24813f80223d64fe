import dayjs from 'dayjs'
import timezone from 'dayjs/plugin/timezone'
import utc from 'dayjs/plugin/utc'
import { defineMessages, locale } from '@/i18n/locale'

dayjs.extend(utc)
dayjs.extend(timezone)

// The API speaks the shop's wall clock, so showing a time never involves the browser's zone.
export const dayFormat = 'YYYY-MM-DD'
const timeFormat = 'YYYY-MM-DD HH:mm:ss'

const t = defineMessages({
  justNow: ['刚刚', 'just now'],
  minutes: (minutes: number) => [`${minutes} 分钟`, `${minutes} min`],
  hours: (hours: number, minutes: number) => [`${hours} 小时 ${minutes} 分`, `${hours} h ${minutes} min`],
  days: (days: number) => [`${days} 天`, `${days} d`],
})

/** Milliseconds since the epoch of a shop-local time. */
export const instantOf = (time: string, zone: string) => dayjs.tz(time, zone).valueOf()

/** The shop-local time of an instant. */
export const timeAt = (instant: number, zone: string) => dayjs(instant).tz(zone).format(timeFormat)

export const addDays = (day: string, days: number) => dayjs.utc(day).add(days, 'day').format(dayFormat)

const sayDay = (day: string, options: Intl.DateTimeFormatOptions) => new Date(day).toLocaleDateString(locale.value, { ...options, timeZone: 'UTC' })

export const weekdayOf = (day: string) => sayDay(day, { weekday: 'short' })

export const longDay = (day: string) => sayDay(day, { dateStyle: 'full' })

/** "12:30" on the date of `now`, "03-08 12:30" in its year, and the whole date otherwise. */
export function shortTime(time: string, now: string): string {
  if (time.slice(0, 10) === now.slice(0, 10)) return time.slice(11, 16)
  return time.slice(time.slice(0, 4) === now.slice(0, 4) ? 5 : 0, 16)
}

export function duration(minutes: number): string {
  if (minutes < 1) return t.justNow
  if (minutes < 60) return t.minutes(minutes)
  if (minutes < 24 * 60) return t.hours(Math.floor(minutes / 60), minutes % 60)
  return t.days(Math.floor(minutes / (24 * 60)))
}
