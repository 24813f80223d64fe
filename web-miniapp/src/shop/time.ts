/**
 * The server writes times as the shop's wall clock, "2027-01-02 18:30:00". Here they become
 * milliseconds on that same clock, so the phone's own zone and clock never matter.
 */
export function parseTime(time: string): number {
  return Date.parse(`${time.replace(' ', 'T')}Z`)
}

const dayMs = 86_400_000

export function hourMinute(time: string): string {
  return time.slice(11, 16)
}

/** Calendar days from `now` to `time`: 0 is today, 1 tomorrow, -1 yesterday. */
export function daysAhead(time: string, now: number): number {
  return Math.floor(parseTime(time) / dayMs) - Math.floor(now / dayMs)
}

/** "14:59", or "26:03:09" from an hour up. It reads 00:00 only once the time has come. */
export function countdown(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000))
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60]
  if (seconds >= 3600) parts.unshift(Math.floor(seconds / 3600))
  return parts.map((part) => String(part).padStart(2, '0')).join(':')
}
