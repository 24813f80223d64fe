<script setup lang="ts">
import { callNumber } from '@/features/orders/order'
import { useOpenedOrder } from '@/features/orders/useOpenedOrder'
import type { Subject } from './close'

/** A pickup number, with its date if it is not of `day`. */
defineProps<{ order: Subject; day: string }>()
const opened = useOpenedOrder()
</script>

<template>
  <button type="button" class="link nowrap" @click="opened.open(order.orderId)">
    {{ order.businessDay === day ? '' : order.businessDay.slice(5) }} {{ callNumber(order) }}
  </button>
</template>

<style scoped>
button {
  min-width: 2.6em;
}
</style>
