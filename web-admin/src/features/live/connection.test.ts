import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Failure } from '@/api/failure'
import { connect } from './connection'

let sockets: SilentSocket[]

/** A link that can go quiet without closing, which a real loopback socket never does. */
class SilentSocket extends EventTarget {
  close = vi.fn()

  constructor(readonly url: string) {
    super()
    sockets.push(this)
  }
}

function start() {
  let tickets = 0
  const handlers = { address: vi.fn(() => Promise.resolve(`ticket-${++tickets}`)), onOpen: vi.fn(), onFrame: vi.fn(), onDown: vi.fn() }
  return { handlers, connection: connect(handlers) }
}

beforeEach(() => {
  sockets = []
  vi.useFakeTimers()
  vi.stubGlobal('WebSocket', SilentSocket)
})

afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

test('heartbeats keep the link, and silence replaces it with a new ticket', async () => {
  const { handlers } = start()
  for (let beat = 0; beat < 5; beat++) {
    await vi.advanceTimersByTimeAsync(20_000)
    sockets[0]?.dispatchEvent(new MessageEvent('message', { data: '{"type":0}' }))
  }
  expect(handlers.onDown).not.toHaveBeenCalled()

  await vi.advanceTimersByTimeAsync(51_000)
  expect(handlers.onDown).toHaveBeenCalledOnce()
  expect(sockets[0]?.close).toHaveBeenCalled()
  expect(sockets.map((socket) => socket.url)).toEqual(['ticket-1', 'ticket-2'])
})

test('it keeps trying through a long outage, and stops when closed', async () => {
  const { handlers, connection } = start()
  await vi.advanceTimersByTimeAsync(0)
  handlers.address.mockRejectedValue(new Failure('Offline'))
  sockets[0]?.dispatchEvent(new Event('close'))
  await vi.advanceTimersByTimeAsync(600_000)

  handlers.address.mockResolvedValue('back')
  await vi.advanceTimersByTimeAsync(5000)
  expect(sockets.at(-1)?.url).toBe('back')

  connection.close()
  await vi.advanceTimersByTimeAsync(600_000)
  expect(sockets).toHaveLength(2)
})
