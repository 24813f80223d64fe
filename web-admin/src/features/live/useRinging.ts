import { useEventListener, useTimeoutFn } from '@vueuse/core'
import { computed, onUnmounted, onWatcherCleanup, watch } from 'vue'
import { useSession } from '@/features/session/useSession'
import { keepRinging, ringOnce, wakeSound } from './bell'
import { useLiveOrders } from './useLiveOrders'

const hushMs = 60_000
const outageGraceMs = 15_000

/** Rings for as long as an order waits, and once for whatever else needs an ear. */
export function useRinging() {
  const live = useLiveOrders()
  const session = useSession()

  wakeSound()
  useEventListener(['click', 'keydown', 'touchend'], wakeSound, { capture: true, passive: true })

  const hush = useTimeoutFn(() => undefined, hushMs, { immediate: false })
  const ringing = computed(() => live.waiting.length > 0 && !hush.isPending.value)
  watch(ringing, (on) => on && onWatcherCleanup(keepRinging('order')), { immediate: true })

  live.onAlerts((fresh) => {
    if (fresh.some((alert) => alert.kind === 'reminder')) ringOnce('reminder')
    if (!fresh.some((alert) => alert.kind === 'order')) return
    hush.stop()
    if (!ringing.value) ringOnce('order')
  })

  // A console that has gone deaf says so aloud, since nobody may be looking at it.
  const outage = useTimeoutFn(() => ringOnce('trouble'), outageGraceMs, { immediate: false })
  watch(() => live.link, (link) => (link === 'offline' ? outage.start() : outage.stop()))
  onUnmounted(() => session.ended && ringOnce('trouble'))

  return { ringing, hush: () => hush.start() }
}
