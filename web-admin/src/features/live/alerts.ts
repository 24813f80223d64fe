import type { Order } from '@/api/types'
import { Status } from '@/features/orders/order'

export interface Alert {
  kind: 'order' | 'reminder'
  orderId: number
  /** The order's status when the alert was raised. Once it moves on, someone has acted. */
  status: number
}

type Watched = Pick<Order, 'id' | 'status' | 'reminders' | 'channel'>

/**
 * What deserves attention between two readings of the open orders. Pushes only prompt a reading,
 * so a live event and one missed during an outage take the same path. With no earlier reading,
 * only orders that still wait are news. A counter order is news anywhere but at a till.
 */
export function alertsBetween(before: Watched[] | undefined, after: Watched[], atTill = false): Alert[] {
  const known = new Map(before?.map((order) => [order.id, order]))
  return after.flatMap(({ id, status, reminders, channel }) => {
    const earlier = known.get(id)
    const acceptedUnseen = before !== undefined && status === Status.accepted && !(atTill && channel === 'counter')
    const alerts: Alert[] = []
    if (!earlier && (status === Status.waiting || acceptedUnseen)) alerts.push({ kind: 'order', orderId: id, status })
    if (before && reminders > (earlier?.reminders ?? 0)) alerts.push({ kind: 'reminder', orderId: id, status })
    return alerts
  })
}

/** The alerts that nobody has acted on, on any device: `fresh` first, and one for each order. */
export function standingAlerts(fresh: Alert[], earlier: Alert[], orders: Watched[]): Alert[] {
  const unanswered = new Map(orders.map((order) => [order.id, order.status]))
  return [...fresh.toReversed(), ...earlier].filter((alert) => unanswered.get(alert.orderId) === alert.status && unanswered.delete(alert.orderId))
}
