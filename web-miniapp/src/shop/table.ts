import { shallowRef } from 'vue'
import { asFailure } from '@/api/failure'
import { send } from '@/api/http'
import { toast } from '@/ui/feedback'

/** The table whose QR code opened the app. It is not stored: the next visit may be from home. */
export const table = shallowRef<{ code: string; name: string }>()

/** Seats the diner at once, and stands them up again if the shop does not know the code. */
export async function sitAt(code: string): Promise<void> {
  table.value = { code, name: '' }
  try {
    table.value = { code, ...(await send('get', '/user/shop/table/{code}', { path: { code } })) }
  } catch (error) {
    const failure = asFailure(error)
    if (failure.unanswered) return
    table.value = undefined
    toast(failure.message)
  }
}
