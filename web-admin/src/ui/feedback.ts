import { ElMessage, ElMessageBox } from 'element-plus'
import { reactive } from 'vue'
import { asFailure } from '@/api/failure'
import { words } from '@/i18n/words'

export function toast(message: string, type: 'success' | 'warning' | 'error' = 'success') {
  ElMessage({ message, type, grouping: true, showClose: type !== 'success', duration: type === 'success' ? 2500 : 7000 })
}

export interface Question {
  title: string
  body: string
  /** The label of the button that goes ahead. */
  action: string
}

/** Asks before something that is hard to undo. */
export function confirmed({ title, body, action }: Question): Promise<boolean> {
  return ElMessageBox.confirm(body, title, { confirmButtonText: action, cancelButtonText: words.cancel }).then(
    () => true,
    () => false,
  )
}

export const deletion = (name: string): Question => ({ title: words.deleteTitle(name), body: words.cannotUndo, action: words.delete })

/**
 * Runs one-tap commands: one at a time for each key, with a failure shown as a toast.
 * `after` runs either way, since a refusal often means that the screen is out of date.
 */
export function useCommands(after?: () => Promise<unknown>) {
  const busy = reactive(new Set<string | number>())

  async function run(key: string | number, command: () => Promise<unknown>, options: { ask?: Question; done?: string } = {}) {
    if (busy.has(key) || (options.ask && !(await confirmed(options.ask)))) return
    busy.add(key)
    try {
      await command()
      if (options.done) toast(options.done)
    } catch (caught) {
      toast(asFailure(caught).message, 'error')
    } finally {
      await after?.()
      busy.delete(key)
    }
  }

  return { run, isBusy: (key: string | number) => busy.has(key) }
}
