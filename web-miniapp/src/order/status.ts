import type { Order } from '@/api/types'
import { t } from '@/i18n'

export const Status = { unpaid: 1, waiting: 2, accepted: 3, dispatched: 4, completed: 5, cancelled: 6 } as const

type Stage = keyof typeof t.value.order.stages

/** Status 4 is "on its way" for a delivery, and "ready" otherwise. */
export function stageOf(status: number, mode: Order['mode']): Stage {
  const fourth = ({ delivery: 'delivering', pickup: 'ready', table: 'serving' } as const)[mode]
  return (['unpaid', 'waiting', 'cooking', fourth, 'completed'] as const)[status - 1] ?? 'cancelled'
}

export function isOpen(order: Order): boolean {
  return order.status < Status.completed
}

/** The number that is called at the counter, once the kitchen has the order. */
export function calledNumber(order: Order): string {
  const called = order.mode !== 'delivery' && order.status !== Status.unpaid && order.status !== Status.cancelled
  return called && order.pickupNumber ? String(order.pickupNumber) : ''
}
