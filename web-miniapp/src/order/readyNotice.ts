import { shallowRef } from 'vue'
import { query } from '@/api/client'
import { asFailure } from '@/api/failure'
import type { Order } from '@/api/types'
import { inWeChat } from '@/platform'
import { onPush, PushType } from '@/push'
import { Status } from './status'

/** A pickup or table order that has just become ready, until the diner dismisses it. */
export const readyOrder = shallowRef<Order>()

export function watchForReadyOrders(): void {
  onPush(PushType.orderChanged, async ({ orderId: id, status }) => {
    if (id === readyOrder.value?.id) readyOrder.value = undefined
    if (!id || status !== Status.dispatched) return
    const order = await query('get', '/user/order/orderDetail/{id}', { path: { id } }).catch((error: unknown) => void asFailure(error))
    if (order?.status !== Status.dispatched || order.mode === 'delivery') return
    readyOrder.value = order
    if (inWeChat) uni.vibrateLong({ fail: () => undefined })
  })
}
