import { nanoid } from 'nanoid/non-secure'
import { onScopeDispose, ref, watch } from 'vue'
import { query } from '@/api/client'
import { serverUrl } from '@/platform'
import { token } from '@/session/session'

/** A hint that something changed. Pages fetch the facts, and poll in case a hint is lost. */
export interface Push {
  type: number
  orderId?: number
  status?: number
  saleId?: number
}

export const PushType = { orderChanged: 3, saleResult: 4 } as const

/** The server sends a heartbeat every 20 seconds; two missed ones mean a dead link. */
const silenceLimitMs = 45_000

const listeners = new Set<(push: Push) => void>()

/** Calls `listener` for each push of one type, until the calling component unmounts. */
export function onPush(type: number, listener: (push: Push) => unknown): void {
  const filtered = (push: Push) => void (push.type === type && listener(push))
  listeners.add(filtered)
  onScopeDispose(() => listeners.delete(filtered))
}

/** Keeps a socket open, reconnecting with backoff, until the returned function is called. */
function keepConnected(): () => void {
  let socket: UniApp.SocketTask | undefined
  let timer: ReturnType<typeof setTimeout> | undefined
  let attempt = 0
  let failures = 0

  function drop(): void {
    attempt++
    clearTimeout(timer)
    socket?.close({})
    socket = undefined
  }

  async function connect(): Promise<void> {
    const mine = attempt
    const reconnect = () => {
      if (mine !== attempt) return
      drop()
      timer = setTimeout(() => void connect(), Math.min(30_000, 1000 * 2 ** failures++) * (0.5 + Math.random()))
    }
    const expectTraffic = () => {
      clearTimeout(timer)
      timer = setTimeout(reconnect, silenceLimitMs)
    }
    const pass = await query('post', '/user/socket/ticket').catch(reconnect)
    if (!pass || mine !== attempt) return
    const url = `${serverUrl.replace(/^http/, 'ws')}/ws/${nanoid(8)}?ticket=${encodeURIComponent(pass.ticket)}`
    // With a callback, uni-app returns the socket rather than a promise.
    socket = uni.connectSocket({ url, fail: reconnect })
    expectTraffic()
    socket.onClose(reconnect)
    socket.onError(reconnect)
    socket.onMessage(({ data }) => {
      if (mine !== attempt) return
      failures = 0
      expectTraffic()
      const push = JSON.parse(data as string) as Push
      listeners.forEach((listener) => listener(push))
    })
  }

  void connect()
  return drop
}

const listening = ref(false)

export function setListening(on: boolean): void {
  listening.value = on
}

watch([token, listening], ([loggedIn, on], _, onCleanup) => {
  if (loggedIn && on) onCleanup(keepConnected())
})
