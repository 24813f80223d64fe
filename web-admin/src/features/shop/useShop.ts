import { useIntervalFn } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref } from 'vue'
import { api, unwrap } from '@/api/client'
import { instantOf, shortTime, timeAt } from '@/format/time'
import { locale } from '@/i18n/locale'
import { useLoad } from '@/ui/useLoad'

/** The shop's details and its clock. A device's own clock and zone are not trusted. */
export const useShop = defineStore('shop', () => {
  let skewMs = 0
  const instant = ref(Date.now())
  const tick = () => (instant.value = Date.now() + skewMs)

  const load = useLoad(async () => {
    const info = await unwrap(api.GET('/user/shop/info'))
    skewMs = instantOf(info.now, info.timeZone) - Date.now()
    tick()
    return info
  }, locale)

  useIntervalFn(tick, 5000)
  useIntervalFn(() => void load.reload(), 30_000)

  const info = computed(() => load.data)
  const zone = computed(() => info.value?.timeZone ?? 'UTC')
  /** The shop's wall clock, to within a few seconds. */
  const now = computed(() => timeAt(instant.value, zone.value))
  const date = computed(() => now.value.slice(0, 10))

  return {
    load,
    info,
    instant,
    now,
    /** The business day, which may lag the calendar after midnight. */
    today: computed(() => info.value?.today ?? date.value),
    instantOf: (time: string) => instantOf(time, zone.value),
    /** The start of the minute that is this many minutes away. */
    minuteIn: (minutes: number) => `${timeAt(instant.value + minutes * 60_000, zone.value).slice(0, 16)}:00`,
    short: (time?: string | null) => (time ? shortTime(time, date.value) : ''),
  }
})
