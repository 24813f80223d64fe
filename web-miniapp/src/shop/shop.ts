import { computed, ref, watch } from 'vue'
import { send } from '@/api/http'
import type { Mode, Shop } from '@/api/types'
import { t } from '@/i18n'
import { stored } from '@/stored'
import { useLoad } from '@/ui/useLoad'
import { dayAndTime, setClock } from './clock'
import { table } from './table'

export const { data: shop, failure: shopFailure, load: loadShop } = useLoad(fetchShop)

async function fetchShop(): Promise<Shop> {
  const info = await send('get', '/user/shop/info')
  setClock(info.now)
  return info
}

export async function shopInfo(): Promise<Shop> {
  return (shop.value ??= await fetchShop())
}

/** Why orders for now are not taken, or '' while they are. */
export const closedText = computed(() => {
  if (!shop.value || shop.value.open) return ''
  return shop.value.nextOpening ? t.value.shop.opensAt(dayAndTime(shop.value.nextOpening)) : t.value.shop.closed
})

export function callShop(): void {
  // It also rejects when the diner backs out of the dialler.
  if (shop.value) uni.makePhoneCall({ phoneNumber: shop.value.phone }).catch(() => undefined)
}

const preferredMode = stored<Mode>('mode', 'pickup')
const leftTable = ref(false)
watch(() => table.value?.code, () => (leftTable.value = false))

/** The ways to be served away from a table. */
export const takeawayModes = computed(() => (['pickup', 'delivery'] as const).filter((way) => shop.value?.modes.includes(way)))

export const modes = computed<Mode[]>(() => [...(table.value ? ['table' as const] : []), ...takeawayModes.value])

export const mode = computed<Mode>({
  get() {
    if (table.value && !leftTable.value) return 'table'
    return modes.value.includes(preferredMode.value) ? preferredMode.value : (modes.value[0] ?? 'pickup')
  },
  set(next) {
    leftTable.value = next !== 'table'
    if (next !== 'table') preferredMode.value = next
  },
})
