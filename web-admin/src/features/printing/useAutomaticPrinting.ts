import { watch } from 'vue'
import { asFailure } from '@/api/failure'
import type { Order } from '@/api/types'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { callNumber, Status } from '@/features/orders/order'
import { fetchDetails } from '@/features/orders/useOrderActions'
import { toast } from '@/ui/feedback'
import { t } from './messages'
import { hasTicket } from './printer'
import { usePrinting } from './usePrinting'

const inKitchen = (orders: Order[]) => new Map(orders.filter(hasTicket).map((order) => [order.id, order]))

/** Prints through this browser what two readings of the board show to have been accepted or cancelled. */
export function useAutomaticPrinting() {
  const live = useLiveOrders()
  const printing = usePrinting()

  async function sheetsFor(seen: Order, left: boolean) {
    try {
      const order = left ? await fetchDetails(seen.id) : seen
      if (left && order.status !== Status.cancelled) return []
      const sheet = await printing.sheetOf(order, false)
      // Another tab of this browser may have got there first.
      if (printing.printedHere(order)) return []
      printing.notePrinted(order)
      return [sheet]
    } catch (caught) {
      toast(`${t.notPrinted(callNumber(seen))} (${asFailure(caught).message})`, 'error')
      return []
    }
  }

  watch(() => live.board.data, async (now, earlier) => {
    if (!printing.automatic || !now || !earlier) return
    const [before, after] = [inKitchen(earlier), inKitchen(now)]
    const sheets = await Promise.all([
      ...[...after.values()].filter(({ id }) => !before.has(id)).map((order) => sheetsFor(order, false)),
      ...[...before.values()].filter(({ id }) => !after.has(id)).map((order) => sheetsFor(order, true)),
    ])
    if (sheets.flat().length > 0) printing.print(...sheets.flat())
  })
}
