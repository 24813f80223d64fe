import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { createTapQueue } from './tapQueue'

/** A cart that answers after `delay()` ms and refuses to hold more than `limit` of anything. */
function setUp({ limit = Infinity, delay = (): number => 1, loseReplies = false } = {}) {
  const cart: Record<string, number> = {}
  const change = vi.fn(async (dish: string, by: number) => {
    await sleep(delay())
    const count = (cart[dish] ?? 0) + by
    if (count > limit) throw new Error('too many')
    cart[dish] = Math.max(0, count)
    if (loseReplies) throw new Error('timed out')
  })
  const read = async () => {
    const copy = { ...cart }
    await sleep(delay())
    return copy
  }
  const refused = vi.fn()
  const queue = createTapQueue({ change, read }, refused)
  const tap = (dish: string, by: number) => queue.push({ key: dish, target: dish, by })
  const shown = (dish: string) =>
    queue.unconfirmed.value.reduce((count, { key, by }) => count + (key === dish ? by : 0), queue.snapshot.value?.[dish] ?? 0)
  return { cart, change, refused, queue, tap, shown }
}

test('a burst of taps costs two requests', async () => {
  const { cart, change, queue, tap } = setUp()
  for (let i = 0; i < 20; i++) tap('tea', 1)
  for (let i = 0; i < 5; i++) tap('tea', -1)
  await queue.sync()
  expect(cart).toEqual({ tea: 15 })
  expect(change).toHaveBeenCalledTimes(2)
})

test('the count shown is right after every tap, however replies and taps interleave', async () => {
  let seed = 7
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below
  const { cart, queue, tap, shown } = setUp({ delay: () => random(4) })
  const wanted = { tea: 0, rice: 0 }
  for (let i = 0; i < 300; i++) {
    const dish = random(2) ? 'tea' : 'rice'
    const by = wanted[dish] > 0 && random(5) < 2 ? -1 : 1
    wanted[dish] += by
    tap(dish, by)
    if (random(3) === 0) await sleep(random(3))
    expect({ tea: shown('tea'), rice: shown('rice') }).toEqual(wanted)
  }
  await queue.sync()
  expect(cart).toEqual(wanted)
})

test('a refused tap is reported and taken back', async () => {
  const { refused, queue, tap, shown } = setUp({ limit: 1 })
  tap('tea', 1)
  tap('tea', 1)
  tap('rice', 1)
  await queue.sync()
  expect([shown('tea'), shown('rice')]).toEqual([1, 1])
  expect(refused).toHaveBeenCalledOnce()
})

test('a tap whose reply is lost counts once', async () => {
  const { cart, queue, tap, shown } = setUp({ loseReplies: true })
  tap('tea', 1)
  await queue.sync()
  expect([cart.tea, shown('tea')]).toEqual([1, 1])
})
