import type { Order, Reply } from '@/api/types'
import { Status } from '@/features/orders/order'
import { papers } from './messages'

export type Printer = Reply<'/admin/printer/list'>[number]
export type Columns = Printer['columns']

/** A ticket as the server has laid it out for one width of paper. */
export interface Sheet {
  columns: Columns
  lines: Reply<'/admin/printer/sample'>
}

export const paperChoices = () => ([32, 48, 42] as const).map((value) => ({ value, label: papers[value] }))

/** The shop has accepted it, so the kitchen may have it. */
export const hasTicket = (order: Pick<Order, 'status'>) => order.status >= Status.accepted
