import { ref } from 'vue'
import { asFailure, type Failure } from '@/api/failure'
import { t } from '@/i18n'

/** What AppPage shows as a toast. WeChat's own toast cuts a sentence off after two lines. */
export const toastText = ref('')
let toastTimer: ReturnType<typeof setTimeout> | undefined

export function toast(text: string): void {
  toastText.value = text
  clearTimeout(toastTimer)
  toastTimer = setTimeout(() => (toastText.value = ''), 3000)
}

export function showFailure(error: unknown): void {
  toast(asFailure(error).message)
}

export async function confirm(question: string): Promise<boolean> {
  const answer = await uni.showModal({
    content: question,
    confirmText: t.value.yes,
    cancelText: t.value.no,
    confirmColor: '#E8542F',
  })
  return answer.confirm
}

/** Runs one action at a time, so a double tap acts once, and shows a refusal in words. */
export function useAction(onFailure: (failure: Failure) => void = showFailure) {
  const busy = ref(false)

  async function run(action: () => Promise<unknown>): Promise<void> {
    if (busy.value) return
    busy.value = true
    try {
      await action()
    } catch (error) {
      onFailure(asFailure(error))
    } finally {
      busy.value = false
    }
  }

  return { busy, run }
}
