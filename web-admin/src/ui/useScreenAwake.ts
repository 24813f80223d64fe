import { useWakeLock } from '@vueuse/core'
import { onMounted, onUnmounted } from 'vue'

/** Keeps the display on while the calling screen is open, where the browser allows it. */
export function useScreenAwake() {
  const lock = useWakeLock()
  onMounted(() => lock.request('screen').catch(() => undefined))
  onUnmounted(lock.release)
}
