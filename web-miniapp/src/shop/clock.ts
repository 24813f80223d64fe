import { ref } from 'vue'
import { t } from '@/i18n'
import { daysAhead, hourMinute, parseTime } from './time'

let offset = 0

/** The shop's wall clock, as `parseTime` counts it. It ticks once a second after `setClock`. */
export const now = ref(0)
let ticker: ReturnType<typeof setTimeout> | undefined

function tick(): void {
  now.value = Date.now() + offset
  clearTimeout(ticker)
  ticker = setTimeout(tick, 1000 - (now.value % 1000))
}

/** Follows the server's time. A reading is cut to the second and took time to arrive, so this clock never runs ahead. */
export function setClock(serverTime: string): void {
  offset = parseTime(serverTime) - Date.now()
  tick()
}

export function msUntil(time: string): number {
  return parseTime(time) - now.value
}

export function dayName(time: string): string {
  return t.value.days[daysAhead(time, now.value)] ?? time.slice(5, 10)
}

/** "Today 18:30", "Tomorrow 09:00" or "01-05 12:00". */
export function dayAndTime(time: string): string {
  return `${dayName(time)} ${hourMinute(time)}`
}
