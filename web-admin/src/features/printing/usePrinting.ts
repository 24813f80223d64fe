import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Order } from '@/api/types'
import { Status } from '@/features/orders/order'
import { useLoad } from '@/ui/useLoad'
import type { Columns, Sheet } from './printer'

const rememberedSlips = 300

/** An order's ticket and its cancellation slip are printed once each. */
const slipName = (order: Order) => `${order.number}${order.status === Status.cancelled ? ' cancelled' : ''}`

/** The shop's printers, and printing through this browser. */
export const usePrinting = defineStore('printing', () => {
  const printers = useLoad(() => unwrap(api.GET('/admin/printer/list')))
  const anyOn = computed(() => printers.data?.some((printer) => printer.status === 1) ?? false)
  const stuck = computed(() => printers.data?.filter((printer) => printer.failure) ?? [])

  const automatic = useLocalStorage('kaifan.console.print.automatic', false)
  const columns = useLocalStorage<Columns>('kaifan.console.print.columns', 32)
  const printed = useLocalStorage<string[]>('kaifan.console.print.printed', [])
  /** What the print dialog is showing, or is about to. */
  const sheets = shallowRef<Sheet[]>([])

  const print = (...added: Sheet[]) => (sheets.value = [...sheets.value, ...added])
  const printedHere = (order: Order) => printed.value.includes(slipName(order))

  async function sheetOf(order: Order, reprint: boolean): Promise<Sheet> {
    const query = { columns: columns.value, reprint }
    return { columns: query.columns, lines: await unwrap(api.GET('/admin/order/ticket/{id}', { params: { path: { id: order.id }, query } })) }
  }

  function notePrinted(order: Order) {
    printed.value = [...printed.value, slipName(order)].slice(-rememberedSlips)
  }

  /** Prints on request. It is a reprint if this browser or the shop's printers have had the ticket. */
  async function printHere(order: Order) {
    print(await sheetOf(order, anyOn.value || printedHere(order)))
    notePrinted(order)
  }

  return { printers, anyOn, stuck, automatic, columns, sheets, print, printedHere, sheetOf, notePrinted, printHere }
})
