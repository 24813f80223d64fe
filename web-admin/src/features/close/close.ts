import type { Reply } from '@/api/types'
import { money } from '@/format/numbers'

export type Preview = Reply<'/admin/close/day/{day}'>
export type Close = Preview['closes'][number]
export type Figures = Preview['figures']
export type Subject = Pick<Figures['openOrders'][number], 'orderId' | 'businessDay' | 'pickupNumber'>

export const signed = (yuan: number) => (yuan > 0 ? `+${money(yuan)}` : money(yuan))
