import { useLocalStorage } from '@vueuse/core'
import { computed } from 'vue'

export type Locale = 'zh-CN' | 'en'

const chosen = useLocalStorage<Locale | null>('kaifan.console.locale', null)

/** The browser's language, until the user picks one. */
export const locale = computed<Locale>(() => chosen.value ?? (navigator.language.startsWith('zh') ? 'zh-CN' : 'en'))

/** The name of the language that `switchLanguage` goes to, in that language. */
export const otherLanguage = computed(() => (locale.value === 'en' ? '中文' : 'English'))

export function switchLanguage() {
  chosen.value = locale.value === 'en' ? 'zh-CN' : 'en'
}

type Pair = readonly [chinese: string, english: string]
type Entry = Pair | ((...values: never[]) => Pair)
type Messages<T> = { readonly [K in keyof T]: T[K] extends (...values: infer V) => Pair ? (...values: V) => string : string }

const pick = (pair: Pair) => pair[locale.value === 'zh-CN' ? 0 : 1]

/**
 * Declares a feature's texts, each as [Chinese, English] or a function returning that pair.
 * Reading one is reactive; a missing key, language or value is a type error.
 */
export function defineMessages<T extends Record<string, Entry>>(entries: T): Messages<T> {
  const messages = {}
  for (const [key, entry] of Object.entries(entries)) {
    const get = typeof entry === 'function' ? () => (...values: never[]) => pick(entry(...values)) : () => pick(entry)
    Object.defineProperty(messages, key, { get, enumerable: true })
  }
  return messages as Messages<T>
}

/** Looks up a text by a code from the server. A code that has no text is shown as it is. */
export function textFor(messages: Readonly<Record<string, string>>, code: string | number): string {
  return messages[code] ?? String(code)
}

/** A text that the server has sent in both languages. */
export const inLocale = (text: { zh: string; en: string }) => pick([text.zh, text.en])

/** "1 order", "2 orders". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`
}

/** Texts keyed by code, as the options of a select. */
export function choicesOf(messages: Readonly<Record<string, string>>) {
  return Object.entries(messages).map(([value, label]) => ({ value, label }))
}
