import { ref, watch, type Ref } from 'vue'

/** A ref that survives a restart of the app. Replace its value; do not edit it in place. */
export function stored<T>(name: string, initial: T): Ref<T> {
  const key = `kaifan.diner.${name}`
  const saved = uni.getStorageSync<T | ''>(key)
  const value = ref(saved === '' ? initial : saved) as Ref<T>
  watch(value, (next) => uni.setStorageSync(key, next), { flush: 'sync' })
  return value
}
