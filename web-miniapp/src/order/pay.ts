import { computed, ref } from 'vue'
import { command } from '@/api/client'
import { t } from '@/i18n'
import { inWeChat } from '@/platform'
import { shop } from '@/shop/shop'
import { toast } from '@/ui/feedback'

export const PayMethod = { online: 1, onHandover: 3 } as const
export type PayMethod = (typeof PayMethod)[keyof typeof PayMethod]

/** The ways to pay here, and the chosen one. WeChat Pay works only in the mini-program; the demo's pretend payment works anywhere. */
export function usePayMethod(prepaidOnly: () => boolean | undefined = () => false) {
  const picked = ref<PayMethod>()
  const methods = computed(() => [
    ...(shop.value?.onlinePayment && (inWeChat || shop.value.demo) ? [PayMethod.online] : []),
    ...(shop.value?.payOnHandover && !prepaidOnly() ? [PayMethod.onHandover] : []),
  ])
  const method = computed(() => methods.value.find((offered) => offered === picked.value) ?? methods.value[0])
  return { methods, method, choose: (next: PayMethod) => (picked.value = next) }
}

/** Starts a payment. Returning proves nothing: only the order, read again, says whether it is paid. */
export async function pay(orderNumber: string, payMethod: PayMethod): Promise<void> {
  const reply = await command('put', '/user/order/payment', { body: { orderNumber, payMethod } })
  if (reply.paid || payMethod === PayMethod.onHandover) return
  const { timeStamp, nonceStr, packageStr, signType, paySign } = reply
  await uni
    .requestPayment({ provider: 'wxpay', orderInfo: '', timeStamp, nonceStr, package: packageStr, signType, paySign })
    .catch(() => toast(t.value.pay.unfinished))
}
