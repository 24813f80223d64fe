import { computed, watch } from 'vue'
import { command, query } from '@/api/client'
import type { CartLine } from '@/api/types'
import { t } from '@/i18n'
import { portionsLeft, type Item } from '@/menu/menu'
import { logInFor, onDinerChange, token } from '@/session/session'
import { mode } from '@/shop/shop'
import { showFailure, toast } from '@/ui/feedback'
import { sum } from '@/ui/money'
import { createTapQueue } from './tapQueue'

/** An item with its options: what makes one cart line. */
type Selection = Pick<CartLine, 'dishId' | 'setmealId' | 'optionIds'>

function itemIdOf({ dishId, setmealId }: Selection): number {
  return dishId ?? setmealId ?? 0
}

function keyOf(selection: Selection): string {
  return [itemIdOf(selection), ...[...selection.optionIds].sort()].join()
}

export function selectionOf(item: Item, optionIds: number[] = []): Selection {
  const isDish = 'optionGroups' in item
  return { dishId: isDish ? item.id : null, setmealId: isDish ? null : item.id, optionIds }
}

const queue = createTapQueue(
  {
    change: ({ dishId, setmealId, optionIds }: Selection, by) =>
      command('post', by > 0 ? '/user/shoppingCart/add' : '/user/shoppingCart/sub', {
        body: { dishId: dishId ?? undefined, setmealId: setmealId ?? undefined, optionIds, number: Math.abs(by) },
      }),
    read: () => query('get', '/user/shoppingCart/list'),
  },
  showFailure,
)

export const syncCart = queue.sync
watch(token, (now) => now && syncCart())
onDinerChange(() => (queue.snapshot.value = undefined))

export const cartLines = computed(() => queue.snapshot.value ?? [])

/** The server's prices for the lines it has confirmed; it follows a tap by one round trip. */
export const cartTotal = computed(() => sum(cartLines.value.map((line) => (line.problem ? 0 : line.amount * line.number))))

/** Counts portions, with taps that are still on their way. */
function countWhere(matches: (selection: Selection) => boolean): number {
  const confirmed = cartLines.value.filter(matches).map((line) => line.number)
  const tapped = queue.unconfirmed.value.filter((tap) => matches(tap.target)).map((tap) => tap.by)
  return Math.max(0, [...confirmed, ...tapped].reduce((count, more) => count + more, 0))
}

export const cartCount = computed(() => countWhere(() => true))

export function countOfItems(ids: number[]): number {
  return countWhere((selection) => ids.includes(itemIdOf(selection)))
}

export function countOfLine(line: Selection): number {
  return countWhere((selection) => keyOf(selection) === keyOf(line))
}

/** Adds `by` portions, or takes some away. Resolves to whether the tap was taken. */
export async function changeCart(selection: Selection, by: number): Promise<boolean> {
  try {
    await logInFor(mode.value)
  } catch (error) {
    showFailure(error)
    return false
  }
  if (countOfLine(selection) + by < 0) return false
  const id = itemIdOf(selection)
  if (by > 0 && countOfItems([id]) + by > portionsLeft(id)) {
    toast(t.value.menu.onlyLeft(portionsLeft(id)))
    return false
  }
  queue.push({ key: keyOf(selection), target: selection, by })
  return true
}

export async function removeLine(line: CartLine): Promise<void> {
  await command('delete', '/user/shoppingCart/line/{id}', { path: { id: line.id } })
  await syncCart()
}

export async function clearCart(): Promise<void> {
  await syncCart()
  await command('delete', '/user/shoppingCart/clean')
  await syncCart()
}
