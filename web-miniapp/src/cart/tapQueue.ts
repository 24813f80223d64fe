import { shallowRef } from 'vue'

/** A change of `by` portions to the cart line that `key` names. */
export interface Tap<Target> {
  key: string
  target: Target
  by: number
}

interface Server<Target, Snapshot> {
  change(target: Target, by: number): Promise<unknown>
  read(): Promise<Snapshot>
}

function merged<Target>(taps: Tap<Target>[]): Tap<Target>[] {
  const byKey = new Map<string, Tap<Target>>()
  for (const tap of taps) byKey.set(tap.key, { ...tap, by: tap.by + (byKey.get(tap.key)?.by ?? 0) })
  return [...byKey.values()].filter((tap) => tap.by !== 0)
}

/**
 * Keeps a server's cart in step with taps that come faster than replies. One request runs at a
 * time; taps made meanwhile are summed per line and sent next. A change is never repeated, since
 * one that timed out may have counted: the cart is read back instead.
 */
export function createTapQueue<Target, Snapshot>(server: Server<Target, Snapshot>, onRefused: (error: unknown) => void) {
  const snapshot = shallowRef<Snapshot>()
  /** Taps that `snapshot` does not hold yet. */
  const unconfirmed = shallowRef<Tap<Target>[]>([])
  let running: Promise<void> | undefined
  let stale = false

  async function round(): Promise<void> {
    const taps = unconfirmed.value
    for (const { target, by } of merged(taps)) await server.change(target, by).catch(onRefused)
    stale = false
    try {
      snapshot.value = await server.read()
    } catch (error) {
      // A read that no tap is waiting for fails quietly, and the last snapshot stays.
      if (taps.length) onRefused(error)
    }
    unconfirmed.value = unconfirmed.value.slice(taps.length)
  }

  async function drain(): Promise<void> {
    try {
      while (stale || unconfirmed.value.length) await round()
    } finally {
      running = undefined
    }
  }

  /** Resolves once every tap so far is sent and the cart has been read after this call. */
  function sync(): Promise<void> {
    stale = true
    return (running ??= drain())
  }

  function push(tap: Tap<Target>): void {
    unconfirmed.value = [...unconfirmed.value, tap]
    void sync()
  }

  return { snapshot, unconfirmed, push, sync }
}
