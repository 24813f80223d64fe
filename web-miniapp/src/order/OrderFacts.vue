<script setup lang="ts">
import { computed } from 'vue'
import type { OrderDetail } from '@/api/types'
import { t } from '@/i18n'
import { PayMethod } from './pay'
import { Status } from './status'

const props = defineProps<{ order: OrderDetail }>()

const payment = computed(() => {
  const { payStatus, payMethod, status } = props.order
  const dueOnHandover = !payStatus && payMethod === PayMethod.onHandover && status !== Status.cancelled
  return dueOnHandover ? t.value.pay.onHandover : t.value.pay.states[payStatus]
})

const facts = computed(() => {
  const { order } = props
  const words = t.value.order
  return [
    { label: words.servedBy, value: order.mode === 'table' ? t.value.table(order.tableName) : t.value.modes[order.mode] },
    { label: t.value.address.detail, value: order.mode === 'delivery' && `${order.address}\n${order.consignee} · ${order.phone}` },
    { label: words.payment, value: payment.value },
    { label: t.value.checkout.remark, value: order.remark },
    { label: words.placed, value: order.orderTime },
    { label: words.number, value: order.number },
  ].filter((fact) => fact.value)
})
</script>

<template>
  <view class="card stack">
    <view v-for="fact in facts" :key="fact.label" class="fact">
      <view class="label fixed">{{ fact.label }}</view>
      <text class="value grow" user-select selectable>{{ fact.value }}</text>
    </view>
  </view>
</template>

<style scoped>
.fact {
  display: flex;
  gap: 24px;
  font-size: 13px;
}

.label {
  color: var(--ink-faint);
}

.value {
  text-align: right;
}
</style>
