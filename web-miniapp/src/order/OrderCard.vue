<script setup lang="ts">
import { computed } from 'vue'
import type { Order } from '@/api/types'
import { t } from '@/i18n'
import { open } from '@/navigation'
import { dayAndTime } from '@/shop/clock'
import AppButton from '@/ui/AppButton.vue'
import DishPicture from '@/ui/DishPicture.vue'
import { useAction } from '@/ui/feedback'
import { yuan } from '@/ui/money'
import MoneyText from '@/ui/MoneyText.vue'
import { orderAgain } from './orderAgain'
import { calledNumber, isOpen, stageOf, Status } from './status'

const props = defineProps<{ order: Order }>()
const lines = computed(() => props.order.orderDetailList)
const count = computed(() => lines.value.reduce((portions, line) => portions + line.number, 0))
const { busy, run } = useAction()

function show() {
  open('order', `id=${props.order.id}`)
}
</script>

<template>
  <view class="card stack" role="listitem" @click="show">
    <view class="row">
      <view class="tag">{{ t.modes[order.mode] }}</view>
      <view class="grow note">{{ dayAndTime(order.orderTime) }}</view>
      <view :class="isOpen(order) ? 'live accent' : 'soft'">{{ t.order.stages[stageOf(order.status, order.mode)].name }}</view>
    </view>
    <view class="row">
      <DishPicture v-for="line in lines.slice(0, 3)" :key="line.id" :src="line.image" :size="56" />
      <view class="grow"><view class="names soft">{{ lines.map((line) => line.name).join(t.comma) }}</view></view>
      <view class="amount fixed">
        <MoneyText :amount="order.amount" :size="17" />
        <view class="note">{{ t.order.items(count) }}</view>
      </view>
    </view>
    <view class="row">
      <view class="grow">
        <view v-if="isOpen(order) && calledNumber(order)" class="title">{{ t.order.pickupNumber }} {{ calledNumber(order) }}</view>
        <view v-else-if="order.refundedAmount" class="note">{{ t.order.refund }} {{ yuan(order.refundedAmount) }}</view>
      </view>
      <AppButton v-if="order.status === Status.unpaid" small @press="show">{{ t.pay.go }}</AppButton>
      <AppButton v-else-if="isOpen(order)" small kind="outline" @press="show">{{ t.order.track }}</AppButton>
      <AppButton v-else small kind="quiet" :busy="busy" @press="run(() => orderAgain(order.id))">{{ t.order.again }}</AppButton>
    </view>
  </view>
</template>

<style scoped>
.live {
  font-weight: 600;
}

.names {
  max-height: 56px;
  overflow: hidden;
  font-size: 13px;
}

.amount {
  text-align: right;
}
</style>
