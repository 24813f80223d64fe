import { createEventHook, useEventListener } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, onWatcherCleanup, ref, shallowReactive, shallowRef, watch } from 'vue'
import { api, unwrap } from '@/api/client'
import { asFailure } from '@/api/failure'
import type { Order } from '@/api/types'
import { Status } from '@/features/orders/order'
import { useSession } from '@/features/session/useSession'
import type { Load } from '@/ui/useLoad'
import { alertsBetween, standingAlerts, type Alert } from './alerts'
import { connect } from './connection'

const heartbeat = 0

async function socketAddress() {
  const { ticket } = await unwrap(api.POST('/admin/socket/ticket'))
  return `${location.origin.replace('http', 'ws')}/ws/console?${new URLSearchParams({ ticket }).toString()}`
}

/** Keeps the objects of unchanged orders, so that their cards are not drawn again. */
function reuseUnchanged(before: Order[], after: Order[]) {
  const byContent = new Map(before.map((order) => [JSON.stringify(order), order]))
  return after.map((order) => byContent.get(JSON.stringify(order)) ?? order)
}

/** The open orders and their alerts, kept current while `follow` runs. */
export const useLiveOrders = defineStore('liveOrders', () => {
  const session = useSession()
  const board = shallowReactive<Load<Order[]>>({ data: undefined, failure: undefined, loading: false, reload })
  const link = ref<'connecting' | 'online' | 'offline'>('connecting')
  const alerts = shallowRef<Alert[]>([])
  /** Rises whenever some order may have changed. Screens that show orders reload on it. */
  const revision = ref(0)
  /** This device is showing the till. */
  const atTill = ref(false)
  const raised = createEventHook<[Alert[]]>()

  async function read() {
    board.loading = true
    try {
      const orders = await unwrap(api.GET('/admin/order/board'))
      if (!session.employee) return
      const fresh = alertsBetween(board.data, orders, atTill.value)
      Object.assign(board, { data: reuseUnchanged(board.data ?? [], orders), failure: undefined })
      alerts.value = standingAlerts(fresh, alerts.value, orders)
      revision.value++
      if (fresh.length > 0) void raised.trigger(fresh)
    } catch (caught) {
      board.failure = asFailure(caught)
    } finally {
      board.loading = false
    }
  }

  // A rush of pushes costs one reading under way and one queued behind it.
  let latest = Promise.resolve()
  let queued = false
  function reload() {
    if (!queued) {
      queued = true
      latest = latest.then(() => {
        queued = false
        return read()
      })
    }
    return latest
  }

  /** Holds the connection while someone is signed in, for the life of the calling component. */
  function follow() {
    let connection: ReturnType<typeof connect> | undefined
    const catchUp = () => {
      connection?.hurry()
      void reload()
    }
    useEventListener('online', catchUp)
    useEventListener('offline', () => connection?.drop())
    useEventListener(document, 'visibilitychange', () => document.hidden || catchUp())

    watch(() => session.employee?.id, (employeeId) => {
      if (employeeId === undefined) return
      void reload()
      connection = connect<{ type: number }>({
        address: socketAddress,
        onOpen() {
          link.value = 'online'
          void reload()
        },
        onFrame: ({ type }) => void ((type !== heartbeat || board.failure) && reload()),
        onDown: () => (link.value = 'offline'),
      })
      onWatcherCleanup(() => {
        connection?.close()
        Object.assign(board, { data: undefined, failure: undefined })
        alerts.value = []
        link.value = 'connecting'
      })
    }, { immediate: true })
  }

  return {
    board,
    link,
    alerts,
    revision,
    atTill,
    waiting: computed(() => board.data?.filter((order) => order.status === Status.waiting) ?? []),
    follow,
    onAlerts: raised.on,
    find: (id: number) => board.data?.find((order) => order.id === id),
    dismiss: (orderId: number) => (alerts.value = alerts.value.filter((alert) => alert.orderId !== orderId)),
  }
})
