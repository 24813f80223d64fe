import { useSessionStorage } from '@vueuse/core'
import { computed, reactive, ref } from 'vue'
import { api, unwrap } from '@/api/client'
import { asFailure, Failure } from '@/api/failure'
import type { Order } from '@/api/types'
import { inLocale } from '@/i18n/locale'
import { useLoad } from '@/ui/useLoad'
import { keyOf, type Line } from './bill'
import { t } from './messages'

export const maxPortions = 999

// randomUUID is missing on a page served over plain HTTP, as on a shop's own network.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')

const blankBill = (mode: Order['mode']) => ({
  mode,
  lines: [] as Line[],
  details: { consignee: '', phone: '', address: '', remark: '' },
  tableId: undefined as number | undefined,
  distance: undefined as number | undefined,
  slot: undefined as string | undefined,
  /** The Idempotency-Key of every try at placing this bill. */
  key: newKey(),
  /** A try got no answer, so the order may exist. */
  unsure: false,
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
    const { mode, details, lines, unsure } = bill.value
    if (lines.length === 0) return ''
    if (quote.data?.problem && !unsure) return inLocale(quote.data.problem)
    return mode === 'delivery' && !(details.phone.trim() && details.address.trim()) ? t.needsContact : ''
  })

  const lines = computed(() =>
    bill.value.lines.map((line) => {
      const priced = quote.data?.lines.find((other) => keyOf(other.dishId ?? other.setmealId, other.optionIds) === line.key)
      return { ...line, price: priced?.amount ?? line.price, unavailable: !priced && !!current.value }
    }),
  )

  /** Adds a line's number to the bill, or with a negative one takes it away. */
  function add(added: Line) {
    sale.value = undefined
    const line = bill.value.lines.find(({ key }) => key === added.key)
    if (line) line.number = Math.min(maxPortions, line.number + added.number)
    bill.value.lines = (line ? bill.value.lines : [...bill.value.lines, added]).filter(({ number }) => number > 0)
  }

  const clear = () => (bill.value = blankBill(bill.value.mode))

  /** The total of the bill as it stands, if it can be placed. */
  async function total() {
    if (!current.value) await quote.reload()
    return problem.value ? undefined : current.value?.amount
  }

  /** Places the bill at the total that the clerk saw. Giving the change says that the cash was taken. */
  async function ringUp(expectedAmount: number, change?: number) {
    const { details, mode, tableId, key } = bill.value
    const body = { ...basket.value, ...(mode === 'table' ? { tableId, remark: details.remark } : details), expectedAmount, cashTaken: change !== undefined }
    try {
      const made = await unwrap(api.POST('/admin/order/counter', { body, params: { header: { 'Idempotency-Key': key } } }))
      clear()
      sale.value = { id: made.id, pickupNumber: made.pickupNumber, amount: made.orderAmount, change }
    } catch (caught) {
      throw await explain(asFailure(caught))
    }
  }

  async function explain(failure: Failure) {
    bill.value.unsure = failure.status === 0 || failure.status >= 500
    if (bill.value.unsure) return new Failure(t.unsure)
    await quote.reload()
    if (failure.code !== 'order.key_reused') return failure
    bill.value.key = newKey()
    return new Failure(t.wentThrough)
  }

  const portions = (itemId?: number) => bill.value.lines.reduce((sum, { item, number }) => sum + ((itemId ?? item.id) === item.id ? number : 0), 0)

  return reactive({ bill, lines, quote, problem, sale, add, clear, total, ringUp, portions })
}
