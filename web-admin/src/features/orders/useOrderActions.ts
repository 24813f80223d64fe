import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { api, unwrap } from '@/api/client'
import { asFailure, Failure } from '@/api/failure'
import type { Order, OrderDetails } from '@/api/types'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { useShop } from '@/features/shop/useShop'
import { money } from '@/format/numbers'
import { useCommands } from '@/ui/feedback'
import { events, t } from './messages'
import { callNumber, owesMoney, Status } from './order'

export const fetchDetails = (id: number) => unwrap(api.GET('/admin/order/details/{id}', { params: { path: { id } } }))

export function actorOf(event: OrderDetails['timeline'][number]) {
  return event.actorKind === 'diner' ? t.diner : event.actorName || t.system
}

/** What staff can do to an order, from a card or from its details. */
export const useOrderActions = defineStore('orderActions', () => {
  const live = useLiveOrders()
  const shop = useShop()
  const commands = useCommands(() => live.board.reload())
  /** The action that is asking for a reason. */
  const asking = shallowRef<{ action: 'reject' | 'cancel' | 'refund'; order: Order }>()

  /** Runs a change. When someone else got there first, its failure says who did what. */
  async function attempt(order: Order, change: Promise<unknown>) {
    try {
      await change
    } catch (caught) {
      const failure = asFailure(caught)
      if (failure.status !== 409) throw failure
      const current = await fetchDetails(order.id)
      const event = current.timeline.findLast((step) => step.action !== 'reminded')
      const changed = (['status', 'payStatus', 'refundedAmount'] as const).some((key) => current[key] !== order[key])
      if (!changed || !event) throw failure
      throw new Failure(t.overtaken(callNumber(order), events[event.action], actorOf(event), shop.short(event.time)))
    }
  }

  const byId = (order: Order) => ({ params: { path: { id: order.id } } })

  function collectStep(order: Order) {
    const amount = money(order.amount)
    const ask = { title: t.collectTitle(amount), body: t.collectBody, action: t.collected }
    return { label: t.collect(amount), run: () => commands.run(order.id, () => attempt(order, unwrap(api.PUT('/admin/order/collect/{id}', byId(order)))), { ask }) }
  }

  /** The one step that moves an order forward, if there is one. */
  function nextStep(order: Order) {
    const step = (label: string, change: () => Promise<unknown>) => ({ label, run: () => commands.run(order.id, () => attempt(order, change())) })
    if (order.status === Status.waiting) return step(t.accept, () => unwrap(api.PUT('/admin/order/confirm', { body: { id: order.id } })))
    if (order.status === Status.accepted) {
      return step(order.mode === 'delivery' ? t.dispatch : t.markReady, () => unwrap(api.PUT('/admin/order/delivery/{id}', byId(order))))
    }
    if (order.status === Status.out) {
      // Completing an unpaid order records that its cash was taken.
      return step(owesMoney(order) ? t.collectAndComplete : t.complete, () => unwrap(api.PUT('/admin/order/complete/{id}', byId(order))))
    }
    return owesMoney(order) ? collectStep(order) : undefined
  }

  function retryRefund(order: Order, id: number) {
    return commands.run(order.id, () => unwrap(api.PUT('/admin/refund/retry/{id}', { params: { path: { id } } })), { done: t.refundMade })
  }

  return { asking, attempt, nextStep, collectStep, retryRefund, isBusy: commands.isBusy }
})
