import { useSessionStorage } from '@vueuse/core'
import { computed, reactive, ref } from 'vue'
import { api, unwrap } from '@/api/client'
import { asFailure, Failure } from '@/api/failure'
import type { paths } from '@/api/schema'
import type { Order } from '@/api/types'
import { inLocale } from '@/i18n/locale'
import { useLoad } from '@/ui/useLoad'
import { keyOf, type Line } from './bill'
import { t } from './messages'

export const maxPortions = 999

// randomUUID is missing on a page served over plain HTTP, as on a shop's own network.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')

/** A request that is on its way or got no answer, so its order may exist. Only this very request is sent again. */
interface Pending {
  key: string
  body: paths['/admin/order/counter']['post']['requestBody']['content']['application/json']
  change?: number
}

/** These failures come before the key is looked up, or hide the outcome. */
const saysNothing = ({ status }: Failure) => [0, 401, 403, 408, 429].includes(status) || status >= 500

const blankBill = (mode: Order['mode']) => ({
  mode,
  lines: [] as Line[],
  details: { consignee: '', phone: '', address: '', remark: '' },
  tableId: undefined as number | undefined,
  distance: undefined as number | undefined,
  slot: undefined as string | undefined,
  pending: undefined as Pending | undefined,
})

export interface Sale {
  id: number
  pickupNumber: number
  amount: number
  /** Absent when the money is to be collected on handover. */
  change?: number
}

export type Till = ReturnType<typeof useTill>

/** The running bill. It outlives a visit to another screen and a reload, and the server prices it. */
export function useTill() {
  const bill = useSessionStorage('kaifan.console.bill', blankBill('pickup'), { flush: 'sync' })
  const sale = ref<Sale>()
  /** Rises with each new bill. */
  const serial = ref(0)
  const sending = ref(false)
  const frozen = computed(() => !!bill.value.pending)

  const basket = computed(() => {
    const { mode, lines, distance, slot } = bill.value
    const items = lines.map(({ item, optionIds, number }) => ({ ...item.ref, optionIds, number }))
    return { mode, items, distance, slot: mode === 'table' ? undefined : slot }
  })
  const asked = () => JSON.stringify(basket.value)
  const quote = useLoad(async () => {
    if (bill.value.lines.length === 0) return undefined
    return { asked: asked(), ...(await unwrap(api.POST('/admin/order/counter/quote', { body: basket.value }))) }
  }, asked)
  const current = computed(() => (quote.data?.asked === asked() ? quote.data : undefined))

  /** Why the bill cannot be placed. An order that may exist can itself have taken the last portion. */
  const problem = computed(() => {
    const { mode, details, lines } = bill.value
    if (lines.length === 0 || frozen.value) return ''
    if (quote.data?.problem) return inLocale(quote.data.problem)
    return mode === 'delivery' && !(details.phone.trim() && details.address.trim()) ? t.needsContact : ''
  })

  const lines = computed(() =>
    bill.value.lines.map((line) => {
      const priced = quote.data?.lines.find((other) => keyOf(other.dishId ?? other.setmealId, other.optionIds) === line.key)
      return { ...line, price: priced?.amount ?? line.price, unavailable: !priced && !!current.value && !frozen.value }
    }),
  )

  /** Adds a line's number to the bill, or with a negative one takes it away. */
  function add(added: Line) {
    if (frozen.value) return
    sale.value = undefined
    const line = bill.value.lines.find(({ key }) => key === added.key)
    if (line) line.number = Math.min(maxPortions, line.number + added.number)
    bill.value.lines = (line ? bill.value.lines : [...bill.value.lines, added]).filter(({ number }) => number > 0)
  }

  function clear() {
    bill.value = blankBill(bill.value.mode)
    serial.value++
  }

  /** The total of the bill as it stands, if it can be placed. */
  async function total() {
    if (!current.value) await quote.reload()
    return problem.value ? undefined : current.value?.amount
  }

  /** Places the bill at the total that the clerk saw. Giving the change says that the cash was taken. */
  function ringUp(expectedAmount: number, change?: number) {
    const { details, mode, tableId, pending } = bill.value
    const body = { ...basket.value, ...(mode === 'table' ? { tableId, remark: details.remark } : details), expectedAmount, cashTaken: change !== undefined }
    bill.value.pending = { key: newKey(), body, ...pending, change }
    return send()
  }

  /** Sends the pending request, which stays until the server has said yes or no. */
  async function send() {
    if (!bill.value.pending) return
    const { key, body, change } = bill.value.pending
    sending.value = true
    try {
      const made = await unwrap(api.POST('/admin/order/counter', { body, params: { header: { 'Idempotency-Key': key } } }))
      clear()
      sale.value = { id: made.id, pickupNumber: made.pickupNumber, amount: made.orderAmount, change }
    } catch (caught) {
      throw await explain(asFailure(caught))
    } finally {
      sending.value = false
    }
  }

  async function explain(failure: Failure) {
    if (saysNothing(failure)) return failure.status === 0 ? new Failure(t.unsure) : failure
    if (failure.code === 'order.key_reused') {
      clear()
      return new Failure(t.wentThrough)
    }
    bill.value.pending = undefined
    await quote.reload()
    return failure
  }

  const portions = (itemId?: number) => bill.value.lines.reduce((sum, { item, number }) => sum + ((itemId ?? item.id) === item.id ? number : 0), 0)

  return reactive({ bill, lines, quote, problem, sale, serial, sending, frozen, add, clear, total, ringUp, send, portions })
}
