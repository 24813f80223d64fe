import { shallowRef } from 'vue'
import { asFailure, type Failure } from '@/api/failure'

/**
 * Holds the result of `fetch` and the failure of its last run. Data stays while it is refreshed,
 * and a reply that a newer request has overtaken is dropped.
 */
export function useLoad<T>(fetch: () => Promise<T>) {
  const data = shallowRef<T>()
  const failure = shallowRef<Failure>()
  const loading = shallowRef(false)
  let latest = 0

  async function load(): Promise<void> {
    const run = ++latest
    loading.value = true
    try {
      const result = await fetch()
      if (run !== latest) return
      data.value = result
      failure.value = undefined
    } catch (error) {
      if (run === latest) failure.value = asFailure(error)
    } finally {
      if (run === latest) loading.value = false
    }
  }

  function reset(): void {
    latest++
    data.value = failure.value = undefined
    loading.value = false
  }

  return { data, failure, loading, load, reset }
}
