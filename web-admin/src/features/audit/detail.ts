import { roles } from '@/features/session/messages'
import { labels } from '@/features/settings/messages'
import { defineMessages, textFor } from '@/i18n/locale'

const values = defineMessages({
  true: ['开', 'on'],
  false: ['关', 'off'],
  null: ['空', 'none'],
})

/** Puts the codes in an entry's detail into words. Text that people wrote is left as it is. */
export function readableDetail({ action, detail }: { action: string; detail: string }): string {
  if (action.endsWith('.status')) return detail.replace(/[01]/g, (digit) => (digit === '1' ? values.true : values.false))
  if (action === 'employee.role' || action === 'employee.create') return detail.replace(/\w+/g, (role) => textFor(roles, role))
  if (action !== 'shop.settings' && action !== 'diner.block') return detail
  return detail.replace(/"(?:[^"\\]|\\.)*"|^\w+(?=: )|true|false|null/gm, (token) => textFor({ ...labels, ...values }, token))
}
