<script setup lang="ts">
import { onLoad } from '@dcloudio/uni-app'
import { computed } from 'vue'
import { command, query } from '@/api/client'
import LineRow from '@/cart/LineRow.vue'
import { t } from '@/i18n'
import FeeRows from '@/order/FeeRows.vue'
import { orderAgain } from '@/order/orderAgain'
import OrderFacts from '@/order/OrderFacts.vue'
import OrderProgress from '@/order/OrderProgress.vue'
import { pay, PayMethod, usePayMethod } from '@/order/pay'
import PayMethods from '@/order/PayMethods.vue'
import { isOpen, Status } from '@/order/status'
import { onPush, PushType } from '@/push'
import { dayAndTime, msUntil } from '@/shop/clock'
import { callShop, loadShop, shop, shopInfo } from '@/shop/shop'
import AppButton from '@/ui/AppButton.vue'
import AppPage from '@/ui/AppPage.vue'
import BottomBar from '@/ui/BottomBar.vue'
import { confirm, toast, useAction } from '@/ui/feedback'
import LoadState from '@/ui/LoadState.vue'
import { yuan } from '@/ui/money'
import MoneyText from '@/ui/MoneyText.vue'
import { useLoad } from '@/ui/useLoad'
import { useTitle, useWhileShown } from '@/ui/usePage'

const path = { id: 0 }
const { data: order, failure, load } = useLoad(async () => {
  await shopInfo()
  return query('get', '/user/order/orderDetail/{id}', { path })
})
const { methods, method, choose } = usePayMethod(() => order.value?.prepaidOnly)
const payable = computed(() => order.value?.status === Status.unpaid && msUntil(order.value.payDeadline) > 0)
const { busy, run } = useAction()

useTitle(() => t.value.order.title)
onLoad((given) => (path.id = Number(given?.id)))
useWhileShown(60, loadShop)
useWhileShown(5, () => {
  const settled = order.value && !isOpen(order.value) && order.value.refunds.every((refund) => refund.state !== 'pending')
  return settled || load()
})
onPush(PushType.orderChanged, ({ orderId }) => orderId === path.id && load())

/** Whether an action worked or was refused, the order may have moved on. */
function act(action: () => Promise<unknown>) {
  void run(() => action().finally(load))
}

async function payNow() {
  if (order.value && method.value) await pay(order.value.number, method.value)
}

async function remind() {
  await command('get', '/user/order/reminder/{id}', { path })
  toast(t.value.order.reminded)
}

async function cancel() {
  if (await confirm(t.value.order.confirmCancel)) await command('put', '/user/order/cancel/{id}', { path })
}
</script>

<template>
  <AppPage>
    <view v-if="order" class="cards stack">
      <LoadState v-if="failure" stale :failure="failure" @retry="load" />
      <OrderProgress :order="order">
        <view class="actions row">
          <AppButton v-if="order.status <= Status.waiting" small kind="quiet" @press="act(cancel)">{{ t.order.cancel }}</AppButton>
          <AppButton v-if="shop?.phone" small kind="quiet" @press="callShop">{{ t.callShop }}</AppButton>
          <AppButton v-if="!isOpen(order)" small kind="outline" @press="run(() => orderAgain(path.id))">{{ t.order.again }}</AppButton>
          <AppButton v-else-if="order.status === Status.waiting || order.status === Status.accepted" small kind="outline" @press="act(remind)">
            {{ t.order.remind }}
          </AppButton>
        </view>
      </OrderProgress>
      <PayMethods v-if="payable" :methods="methods" :chosen="method" @choose="choose" />
      <view v-for="refund in order.refunds" :key="refund.id" class="card row">
        <view class="grow">
          <view class="title">{{ t.order.refundStates[refund.state] }}</view>
          <view class="note">{{ dayAndTime(refund.createTime) }} {{ refund.reason }}</view>
        </view>
        <MoneyText :amount="refund.amount" :size="18" />
      </view>
      <view class="card">
        <view class="title">{{ shop?.name }}</view>
        <LineRow v-for="line in order.orderDetailList" :key="line.id" :name="line.name" :image="line.image" :flavor="line.dishFlavor">
          <view class="note">×{{ line.number }}</view>
          <template #end><MoneyText :amount="line.amount * line.number" :size="15" /></template>
        </LineRow>
        <FeeRows :packing="order.packAmount" :delivery="order.mode === 'delivery' ? order.deliveryFee : undefined" :total="order.amount" />
      </view>
      <OrderFacts :order="order" />
    </view>
    <LoadState v-else :failure="failure" @retry="load" />
    <BottomBar v-if="order && payable && method">
      <AppButton :busy="busy" @press="act(payNow)">{{ method === PayMethod.online ? t.pay.now(yuan(order.amount)) : t.pay.confirm }}</AppButton>
    </BottomBar>
  </AppPage>
</template>

<style scoped>
.actions {
  flex-wrap: wrap;
  justify-content: center;
  margin-top: 18px;
}
</style>
