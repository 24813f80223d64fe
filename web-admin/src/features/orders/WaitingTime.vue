<script setup lang="ts">
import { computed } from 'vue'
import type { Order } from '@/api/types'
import { useShop } from '@/features/shop/useShop'
import { duration } from '@/format/time'
import { Status } from './order'

const props = defineProps<{ order: Order }>()
const shop = useShop()

/** After how many minutes since it reached the shop an order in each state is late. */
const lateAfter: Record<number, number> = { [Status.waiting]: 5, [Status.accepted]: 25, [Status.out]: 60 }

const arrived = computed(() => shop.instantOf(props.order.checkoutTime ?? props.order.orderTime))
const minutes = computed(() => Math.floor((shop.instant - arrived.value) / 60_000))
const late = computed(() => {
  const { wantedTime, status } = props.order
  return wantedTime && status !== Status.waiting ? shop.now > wantedTime : minutes.value >= (lateAfter[status] ?? Infinity)
})
</script>

<template>
  <span class="small nowrap" :class="late ? 'late' : 'faint'">{{ duration(minutes) }}</span>
</template>

<style scoped>
.late {
  color: var(--bad);
  font-weight: 650;
}
</style>
