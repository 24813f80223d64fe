import type { Sale } from '@/api/types'
import type { Tone } from '@/ui/tone'
import type { phases } from './messages'

type Phase = keyof typeof phases

export const phaseTones: Record<Phase, Tone> = { upcoming: 'warn', live: 'accent', soldOut: 'good', ended: 'plain', stopped: 'plain' }

/** Where a sale stands at a shop-local time. */
export function phaseOf(sale: Sale, now: string): Phase {
  if (sale.stopped) return 'stopped'
  if (now < (sale.beginTime ?? '')) return 'upcoming'
  if (now >= (sale.endTime ?? '')) return 'ended'
  return sale.remaining > 0 ? 'live' : 'soldOut'
}
