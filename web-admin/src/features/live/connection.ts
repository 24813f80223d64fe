import { asFailure } from '@/api/failure'

/** The server sends a heartbeat every 20 seconds, so this much silence is a dead link. */
const silenceLimitMs = 50_000
const retryDelaysMs = [500, 1000, 2000, 3000]
const slowestRetryMs = 5000

export interface ConnectionHandlers<Frame> {
  /** The address for one attempt; it holds a single-use ticket. */
  address(): Promise<string>
  onOpen(): void
  onFrame(frame: Frame): void
  onDown(): void
}

/** A WebSocket that reconnects by itself until `close` is called. */
export function connect<Frame>(handlers: ConnectionHandlers<Frame>) {
  let attempt: AbortController | undefined
  let timer: ReturnType<typeof setTimeout> | undefined
  let failures = 0

  function schedule(action: () => unknown, delayMs: number) {
    clearTimeout(timer)
    timer = setTimeout(action, delayMs)
  }

  function close() {
    clearTimeout(timer)
    attempt?.abort()
    attempt = undefined
  }

  function drop() {
    close()
    handlers.onDown()
    schedule(open, retryDelaysMs[failures++] ?? slowestRetryMs)
  }

  async function open() {
    close()
    const { signal } = (attempt = new AbortController())
    schedule(drop, silenceLimitMs)
    const address = await handlers.address().catch(asFailure)
    if (signal.aborted) return
    if (typeof address !== 'string') return drop()

    const socket = new WebSocket(address)
    signal.addEventListener('abort', () => socket.close())
    socket.addEventListener('close', drop, { signal })
    socket.addEventListener('open', () => {
      failures = 0
      handlers.onOpen()
    }, { signal })
    socket.addEventListener('message', ({ data }: MessageEvent<string>) => {
      schedule(drop, silenceLimitMs)
      handlers.onFrame(JSON.parse(data) as Frame)
    }, { signal })
  }

  void open()
  return {
    close,
    /** Gives up on the present link, as when the device goes offline. */
    drop,
    /** Skips the wait before the next attempt. */
    hurry: () => void (attempt ?? open()),
  }
}
