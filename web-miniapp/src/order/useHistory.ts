import { computed, shallowRef, watch } from 'vue'
import { query } from '@/api/client'
import type { Order } from '@/api/types'
import { onDinerChange } from '@/session/session'
import { useLoad } from '@/ui/useLoad'

const pageSize = 10

/** The diner's orders, newest first, a page at a time. */
export function useHistory() {
  const orders = shallowRef<Order[]>()
  const total = shallowRef(0)
  let wanted = 1

  const page = useLoad(() => query('get', '/user/order/historyOrders', { query: { page: wanted, pageSize } }))

  // Pages overlap once a new order has pushed the rest down; the fresher copy wins.
  watch(page.data, (fetched) => {
    if (!fetched) return
    const byId = new Map([...(orders.value ?? []), ...fetched.records].map((order) => [order.id, order]))
    orders.value = [...byId.values()].sort((a, b) => b.orderTime.localeCompare(a.orderTime) || b.id - a.id)
    total.value = fetched.total
  })

  const hasMore = computed(() => (orders.value?.length ?? 0) < total.value)

  /** Reads again the page that holds order `id`, or the newest page. */
  function refresh(id?: number): Promise<void> {
    const index = orders.value?.findIndex((order) => order.id === id) ?? 0
    wanted = Math.floor(Math.max(0, index) / pageSize) + 1
    return page.load()
  }

  async function loadMore(): Promise<void> {
    if (page.loading.value || !orders.value || !hasMore.value) return
    wanted = Math.floor(orders.value.length / pageSize) + 1
    await page.load()
  }

  onDinerChange(() => {
    orders.value = undefined
    page.reset()
  })

  return { orders, hasMore, failure: page.failure, refresh, loadMore }
}
