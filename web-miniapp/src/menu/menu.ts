import { computed } from 'vue'
import { send } from '@/api/http'
import type { Dish, Setmeal } from '@/api/types'
import { useLoad } from '@/ui/useLoad'

/** Anything that can be ordered. Dishes and set meals never share an id. */
export type Item = Dish | Setmeal

export const { data: menu, failure: menuFailure, load: loadMenu } = useLoad(() => send('get', '/user/menu'))
export const { data: stock, load: loadStock } = useLoad(() => send('get', '/user/menu/stock'))

export const items = computed<Item[]>(() => [...(menu.value?.dishes ?? []), ...(menu.value?.setmeals ?? [])])

export const sections = computed(() =>
  (menu.value?.categories ?? [])
    .map(({ id, name }) => ({ id, name, items: items.value.filter((item) => item.categoryId === id) }))
    .filter((section) => section.items.length),
)

/** Portions left today; Infinity where the shop sets no limit. */
export function portionsLeft(id: number): number {
  return stock.value?.find((portions) => portions.id === id)?.left ?? Infinity
}
