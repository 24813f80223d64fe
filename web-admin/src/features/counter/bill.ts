import type { Dish } from '@/api/types'
import { addUp } from '@/format/numbers'

export type OptionGroup = Dish['optionGroups'][number]

/** A dish or a set meal on the till. */
export interface Item extends Pick<Dish, 'id' | 'categoryId' | 'name' | 'price' | 'image' | 'optionGroups'> {
  ref: { dishId: number } | { setmealId: number }
  /** Portions left today, if there is a limit. */
  left?: number
}

export interface Line {
  /** The same for the same item with the same options. */
  key: string
  item: Pick<Item, 'id' | 'name' | 'ref'>
  optionIds: number[]
  label: string
  price: number
  number: number
}

export const keyOf = (itemId: number | null, optionIds: number[]) => [itemId, ...optionIds.toSorted((a, b) => a - b)].join()

export function lineOf({ id, name, ref, price, optionGroups }: Item, optionIds: number[] = [], number = 1): Line {
  const options = optionGroups.flatMap((group) => group.options).filter((option) => optionIds.includes(option.id))
  return {
    key: keyOf(id, optionIds),
    item: { id, name, ref },
    optionIds,
    label: options.map((option) => option.name).join(', '),
    price: addUp(price, ...options.map((option) => option.price)),
    number,
  }
}

/** What a required group starts with: its defaults, and then the first that are not sold out. */
export function startingChoice(group: OptionGroup): number[] {
  const available = group.options.filter((option) => !option.soldOut)
  return available.toSorted((a, b) => Number(b.isDefault) - Number(a.isDefault)).slice(0, group.min).map((option) => option.id)
}

/** A group's choice after a tap. In a full group the oldest choice makes room. */
export function toggled(group: OptionGroup, chosen: number[], id: number): number[] {
  if (!chosen.includes(id)) return [...chosen, id].slice(-group.max)
  return chosen.length > group.min ? chosen.filter((other) => other !== id) : chosen
}

/** The round sums above an amount that a diner is likely to hand over. */
export function likelyTenders(due: number): number[] {
  const sums = [5, 10, 20, 50, 100].map((note) => Math.ceil(due / note) * note)
  return [...new Set(sums)].filter((sum) => sum > due).toSorted((a, b) => a - b).slice(-4)
}
