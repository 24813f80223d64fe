import type { OptionGroup } from '@/api/types'

function chosenIn(group: OptionGroup, chosen: number[]): number[] {
  return chosen.filter((id) => group.options.some((option) => option.id === id))
}

/** What the picker opens with: the defaults of required groups, or others where those are sold out. */
export function defaultChoice(groups: OptionGroup[]): number[] {
  return groups.flatMap(({ options, min }) => {
    const available = options.filter((option) => !option.soldOut)
    const preferred = new Set([...available.filter((option) => option.isDefault), ...available])
    return [...preferred].slice(0, min).map((option) => option.id)
  })
}

/** The choice after a tap on option `id`, or undefined when its group is already full. */
export function toggled(chosen: number[], group: OptionGroup, id: number): number[] | undefined {
  const siblings = chosenIn(group, chosen)
  const pickOne = group.max === 1
  if (chosen.includes(id)) return pickOne && group.min === 1 ? chosen : chosen.filter((other) => other !== id)
  if (pickOne) return [...chosen.filter((other) => !siblings.includes(other)), id]
  return siblings.length < group.max ? [...chosen, id] : undefined
}

/** The first group that still needs a choice. */
export function unfinishedGroup(groups: OptionGroup[], chosen: number[]): OptionGroup | undefined {
  return groups.find((group) => chosenIn(group, chosen).length < group.min)
}

/** The chosen options, in the menu's order. */
export function chosenOptions(groups: OptionGroup[], chosen: number[]): OptionGroup['options'] {
  return groups.flatMap((group) => group.options).filter((option) => chosen.includes(option.id))
}
