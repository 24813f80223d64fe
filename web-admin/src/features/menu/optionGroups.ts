import { defineMessages } from '@/i18n/locale'

export interface OptionDraft {
  /** Kept through edits, so that carts holding the option stay valid. */
  id?: number
  name: string
  price: number
  isDefault: boolean
}

export interface GroupDraft {
  name: string
  min: number
  max: number
  options: OptionDraft[]
}

// A group's name, then its options.
const starters = defineMessages({
  size: ['份量|中份|大份', 'Size|Regular|Large'],
  spice: ['辣度|不辣|微辣|中辣|重辣', 'Spice|None|Mild|Medium|Hot'],
  sugar: ['甜度|标准糖|少糖|半糖|无糖', 'Sugar|Regular|Less|Half|None'],
  ice: ['温度|正常冰|少冰|去冰|热', 'Ice|Regular|Less|None|Hot'],
  toppings: ['加料|珍珠|椰果|布丁', 'Toppings|Pearls|Coconut jelly|Pudding'],
})

export const newOption = (name = '', isDefault = false): OptionDraft => ({ name, price: 0, isDefault })

export const blankGroup = (): GroupDraft => ({ name: '', min: 1, max: 1, options: [newOption('', true), newOption()] })

/** Groups that most shops need, to start from. */
export function starterGroups(): GroupDraft[] {
  return Object.entries(starters).map(([key, text]) => {
    const [name = '', ...options] = text.split('|')
    const pickOne = key !== 'toppings'
    return { name, min: pickOne ? 1 : 0, max: pickOne ? 1 : options.length, options: options.map((option, at) => newOption(option, pickOne && at === 0)) }
  })
}
