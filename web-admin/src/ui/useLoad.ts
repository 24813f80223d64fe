import { shallowReactive, watch, type WatchSource } from 'vue'
import { asFailure, type Failure } from '@/api/failure'

export interface Load<T> {
  /** The last good answer. It stays while a newer one loads or fails. */
  data: T | undefined
  failure: Failure | undefined
  loading: boolean
  reload(): Promise<void>
}

/** Loads now, and again whenever `source` changes. An answer that a newer one overtook is dropped. */
export function useLoad<T>(fetch: () => Promise<T>, source: WatchSource = () => null): Load<T> {
  let latest = 0
  let answered = 0
  const load = shallowReactive<Load<T>>({ data: undefined, failure: undefined, loading: false, reload })

  async function reload() {
    const turn = ++latest
    load.loading = true
    const outcome = await fetch().then(
      (data) => ({ data, failure: undefined }),
      (caught: unknown) => ({ failure: asFailure(caught) }),
    )
    if (turn < answered) return
    answered = turn
    Object.assign(load, outcome, { loading: turn < latest })
  }

  watch(source, reload, { immediate: true })
  return load
}
