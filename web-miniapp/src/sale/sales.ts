import { send } from '@/api/http'
import type { Sale } from '@/api/types'
import { t } from '@/i18n'
import { msUntil } from '@/shop/clock'
import { countdown } from '@/shop/time'
import { useLoad } from '@/ui/useLoad'

export const { data: sales, load: loadSales } = useLoad(() => send('get', '/user/seckill/list'))

/** By the server's clock, since a listing may have come from a cache. */
export function phaseOf(sale: Sale): 'upcoming' | 'live' | 'soldOut' | 'ended' {
  if (sale.stopped || msUntil(sale.endTime) <= 0) return 'ended'
  if (msUntil(sale.beginTime) > 0) return 'upcoming'
  return sale.remaining > 0 ? 'live' : 'soldOut'
}

/** The words and digits of a sale's countdown. */
export function clockOf(sale: Sale): { label: string; digits: string } {
  const phase = phaseOf(sale)
  const target = phase === 'upcoming' ? sale.beginTime : phase === 'live' && sale.endTime
  return { label: t.value.sale.phases[phase], digits: target ? countdown(msUntil(target)) : '' }
}
