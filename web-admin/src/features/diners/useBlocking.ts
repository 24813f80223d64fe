import { api, unwrap } from '@/api/client'
import { defineMessages } from '@/i18n/locale'
import { useCommands } from '@/ui/feedback'

const t = defineMessages({
  block: ['拉黑', 'Block'],
  unblock: ['解除拉黑', 'Unblock'],
  title: (name: string) => [`拉黑 ${name}？`, `Block ${name}?`],
  body: ['这个账号将不能再下单。可以随时在「顾客」里解除。', 'This account can no longer order. You can undo it under Diners.'],
  blocked: ['已拉黑', 'Blocked'],
  unblocked: ['已解除拉黑', 'Unblocked'],
})

/** Blocks and unblocks diners, from their list or from one of their orders. */
export function useBlocking(after?: () => Promise<unknown>) {
  const commands = useCommands(after)

  function set(id: number, name: string, blocked: boolean) {
    const feedback = blocked ? { ask: { title: t.title(name), body: t.body, action: t.block }, done: t.blocked } : { done: t.unblocked }
    return commands.run(id, () => unwrap(api.PUT('/admin/diner/block', { body: { id, blocked } })), feedback)
  }

  return { set, label: (blocking: boolean) => (blocking ? t.block : t.unblock) }
}
