<script setup lang="ts">
import type { Order } from '@/api/types'
import { money } from '@/format/numbers'
import FoodPicture from '@/ui/FoodPicture.vue'
import { t } from './messages'

defineProps<{ order: Order }>()
</script>

<template>
  <section :aria-label="t.items">
    <ul>
      <li v-for="line in order.orderDetailList" :key="line.id" class="row">
        <FoodPicture :src="line.image" :size="44" />
        <div class="grow">
          <strong>{{ line.name }}</strong>
          <p class="faint small">{{ line.dishFlavor }}</p>
          <p v-if="line.refundedNumber" class="link small">{{ t.refundedCount(line.refundedNumber) }}</p>
        </div>
        <strong>×{{ line.number }}</strong>
        <span class="sum">{{ money(line.amount * line.number) }}</span>
      </li>
    </ul>
    <dl>
      <div v-if="order.packAmount > 0" class="row spread faint"><dt>{{ t.packing }}</dt><dd>{{ money(order.packAmount) }}</dd></div>
      <div v-if="order.mode === 'delivery'" class="row spread faint"><dt>{{ t.deliveryFee }}</dt><dd>{{ money(order.deliveryFee) }}</dd></div>
      <div class="row spread total"><dt>{{ t.total }}</dt><dd>{{ money(order.amount) }}</dd></div>
      <div v-if="order.refundedAmount > 0" class="row spread"><dt>{{ t.refunded }}</dt><dd>{{ money(-order.refundedAmount) }}</dd></div>
    </dl>
  </section>
</template>

<style scoped>
li {
  gap: 12px;
  margin-bottom: 10px;
}

.sum {
  min-width: 64px;
  text-align: right;
}

dl {
  display: grid;
  gap: 3px;
  padding-top: 10px;
  border-top: 1px dashed var(--line-strong);
}

.total {
  font-size: 17px;
  font-weight: 650;
}
</style>
