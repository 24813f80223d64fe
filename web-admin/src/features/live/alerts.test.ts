import { expect, test } from 'vitest'
import { Status } from '@/features/orders/order'
import { alertsBetween, standingAlerts } from './alerts'

const order = (id: number, status: (typeof Status)[keyof typeof Status], reminders = 0) => ({ id, status, reminders, channel: 'app' as const })
const summary = (alerts: { kind: string; orderId: number }[]) => alerts.map(({ kind, orderId }) => `${kind} ${orderId}`)

test('opening the console announces only the orders that still wait', () => {
  expect(summary(alertsBetween(undefined, [order(1, Status.waiting, 2), order(2, Status.accepted, 1)]))).toEqual(['order 1'])
})

test('after an outage, new, automatically accepted and reminded orders are all announced', () => {
  const before = [order(1, Status.waiting), order(2, Status.accepted, 1)]
  const after = [order(1, Status.accepted), order(2, Status.accepted, 2), order(3, Status.waiting), order(4, Status.accepted)]
  expect(summary(alertsBetween(before, after))).toEqual(['reminder 2', 'order 3', 'order 4'])
  expect(alertsBetween(after, after)).toEqual([])
})

test('an order taken at the counter rings in the kitchen, and not at the till', () => {
  const after = [{ ...order(1, Status.accepted), channel: 'counter' as const }, order(2, Status.accepted)]
  expect(summary(alertsBetween([], after))).toEqual(['order 1', 'order 2'])
  expect(summary(alertsBetween([], after, true))).toEqual(['order 2'])
})

test('an alert ends when its order moves on, and a reminder replaces the one before', () => {
  const earlier = alertsBetween([], [1, 2, 3, 4].map((id) => order(id, Status.waiting)))
  const orders = [order(1, Status.accepted), order(3, Status.waiting, 1), order(4, Status.waiting)]
  const fresh = [{ kind: 'reminder' as const, orderId: 3, status: Status.waiting }]
  expect(summary(standingAlerts(fresh, earlier, orders))).toEqual(['reminder 3', 'order 4'])
})
