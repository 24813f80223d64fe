import { command } from '@/api/client'
import { syncCart } from '@/cart/cart'
import { t } from '@/i18n'
import { goHome } from '@/navigation'
import { toast } from '@/ui/feedback'

/** Puts an order's lines in the cart at today's prices, and shows the menu. */
export async function orderAgain(id: number): Promise<void> {
  const { skipped } = await command('post', '/user/order/repetition/{id}', { path: { id } })
  await syncCart()
  goHome('menu')
  const leftOut = skipped.map(({ name }) => name).join(t.value.comma)
  toast(leftOut ? t.value.order.leftOut(leftOut) : t.value.order.addedAgain)
}
