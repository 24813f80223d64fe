import { nanoid } from 'nanoid/non-secure'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import { addressBook, chosenAddress } from '@/address/addresses'
import { command, query } from '@/api/client'
import { asFailure } from '@/api/failure'
import type { Body } from '@/api/types'
import { syncCart } from '@/cart/cart'
import { t } from '@/i18n'
import { pay, usePayMethod } from '@/order/pay'
import { session } from '@/session/session'
import { mode, shopInfo } from '@/shop/shop'
import { table } from '@/shop/table'
import { showFailure, toast } from '@/ui/feedback'
import { useLoad } from '@/ui/useLoad'

/** The checkout form, the server's quote for it, and placing the order. */
export function useCheckout() {
  /** `slot` is empty for as soon as possible; `tableware` is null to match the portions. */
  const form = reactive({ slot: '', remark: '', phone: session.value?.phone ?? '', tableware: null as number | null })
  const payment = usePayMethod()

  /** What the price depends on, besides the cart. */
  const service = computed(() => ({
    mode: mode.value,
    addressBookId: mode.value === 'delivery' ? chosenAddress.value?.id : undefined,
    tableCode: mode.value === 'table' ? table.value?.code : undefined,
    slot: (mode.value !== 'table' && form.slot) || undefined,
  }))

  const quote = useLoad(async () => {
    await shopInfo()
    return query('post', '/user/order/quote', { body: service.value })
  })

  /** A submit that got no answer. It may have made an order, so only this very request is sent again. */
  const unanswered = shallowRef<{ key: string; body: Body<'post', '/user/order/submit'> }>()
  const refusal = ref('')

  async function refresh(): Promise<void> {
    // If the unanswered submit went through, a new quote would show an empty cart.
    if (!unanswered.value) await Promise.all([addressBook.load(), quote.load()])
  }

  watch(() => JSON.stringify(service.value), () => {
    refusal.value = ''
    if (!unanswered.value) void quote.load()
  })

  function newAttempt(expectedAmount: number) {
    const body = {
      ...service.value,
      expectedAmount,
      phone: mode.value === 'pickup' ? form.phone : undefined,
      remark: form.remark,
      tablewareStatus: form.tableware === null ? 1 : 0,
      tablewareNumber: form.tableware ?? 0,
    }
    return { key: nanoid(), body }
  }

  async function submit(expectedAmount: number) {
    const attempt = unanswered.value ?? newAttempt(expectedAmount)
    try {
      return await command('post', '/user/order/submit', { header: { 'Idempotency-Key': attempt.key }, body: attempt.body })
    } catch (error) {
      const failure = asFailure(error)
      // Being turned away at the door says nothing about an earlier try.
      const turnedAway = failure.needsLogin || failure.status === 429
      if (!turnedAway) unanswered.value = failure.unanswered ? attempt : undefined
      refusal.value = failure.unanswered ? t.value.checkout.unanswered : failure.message
      await refresh()
      return undefined
    }
  }

  async function placeOrder(): Promise<void> {
    const method = payment.method.value
    if (!quote.data.value || !method) return toast(t.value.pay.none)
    refusal.value = ''
    const order = await submit(quote.data.value.amount)
    if (!order) return
    void syncCart()
    // The order page offers payment again if this fails.
    await pay(order.orderNumber, method).catch(showFailure)
    await uni.redirectTo({ url: `/pages/order?id=${order.id}` })
  }

  return { form, payment, quote, unanswered, refusal, refresh, placeOrder }
}
