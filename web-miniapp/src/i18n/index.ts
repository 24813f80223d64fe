import { computed } from 'vue'
import { stored } from '@/stored'
import { en } from './en'
import { zh } from './zh'

export const locale = stored<'zh' | 'en'>('locale', uni.getLocale().startsWith('zh') ? 'zh' : 'en')

/** The words of the current language. A message with a blank in it is a function. */
export const t = computed(() => (locale.value === 'zh' ? zh : en))

/** Picks from a phrase that the server gave in both languages. */
export function say(phrase: { zh: string; en: string } | null | undefined): string {
  return phrase?.[locale.value] ?? ''
}
