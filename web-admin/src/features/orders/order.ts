import { Bike, ShoppingBag, Utensils } from '@lucide/vue'
import type { Order } from '@/api/types'
import type { Tone } from '@/ui/tone'
import { modes, statuses, t } from './messages'

export const Status = { unpaid: 1, waiting: 2, accepted: 3, out: 4, completed: 5, cancelled: 6 } as const

const payOnHandover = 3
const modeIcons = { delivery: Bike, pickup: ShoppingBag, table: Utensils }
const statusTones: Record<number, Tone> = { [Status.waiting]: 'accent', [Status.accepted]: 'warn', [Status.out]: 'warn', [Status.completed]: 'good' }

/** The short number that is called out. */
export const callNumber = (order: Pick<Order, 'pickupNumber'>) => `#${order.pickupNumber}`

export const itemSummary = (order: Order) => order.orderDetailList.map((line) => `${line.name} ×${line.number}`).join(', ')

export function modeOf(order: Order) {
  return { icon: modeIcons[order.mode], label: `${modes[order.mode]} ${order.tableName}`.trim() }
}

export const statusTone = (status: number) => statusTones[status] ?? 'plain'

export function statusOf(order: Order) {
  const out = order.mode === 'delivery' ? t.outForDelivery : t.ready
  return { tone: statusTone(order.status), label: order.status === Status.out ? out : statuses[order.status] }
}

export const isOpen = (order: Order) => order.status >= Status.waiting && order.status <= Status.out

export const paysInPerson = (order: Order) => order.payMethod === payOnHandover

export const isPaid = (order: Order) => order.payStatus === 1

/** The diner has yet to pay in person. The order may have been completed by the nightly sweep. */
export const owesMoney = (order: Order) => paysInPerson(order) && order.payStatus === 0 && (isOpen(order) || order.status === Status.completed)

export const refundable = (order: Order) => (isPaid(order) ? order.amount - order.refundedAmount : 0)
