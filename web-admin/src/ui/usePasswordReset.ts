import { shallowRef } from 'vue'
import { words } from '@/i18n/words'
import { useCommands } from './feedback'

/** Asks, resets an account's password, and holds the new one for `OneTimePassword` to show. */
export function usePasswordReset(request: (id: number) => Promise<{ password: string }>) {
  const commands = useCommands()
  const issued = shallowRef<{ account: string; password: string }>()

  function reset(id: number, account: string) {
    const ask = { title: words.resetTitle(account), body: words.resetBody, action: words.resetPassword }
    return commands.run(id, async () => (issued.value = { account, password: (await request(id)).password }), { ask })
  }

  return { issued, reset }
}
