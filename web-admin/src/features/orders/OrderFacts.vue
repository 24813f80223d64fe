<script setup lang="ts">
import { computed } from 'vue'
import type { Order } from '@/api/types'
import { words } from '@/i18n/words'
import { t } from './messages'

const props = defineProps<{ order: Order }>()

const facts = computed(() => {
  const { order } = props
  const distance = order.distance > 0 ? ` (${(order.distance / 1000).toFixed(1)} km)` : ''
  return [
    { label: t.diner, value: order.consignee },
    { label: words.phone, value: order.phone, href: `tel:${order.phone}` },
    { label: t.address, value: order.address + distance },
    { label: t.wantedAt, value: order.wantedTime?.slice(0, 16) },
    { label: t.tableware, value: order.mode !== 'table' && (order.tablewareStatus === 1 ? t.tablewareAsNeeded : t.tablewareSets(order.tablewareNumber)) },
    { label: t.placedAt, value: order.orderTime },
    { label: t.number, value: order.number },
  ].filter((fact) => fact.value)
})
</script>

<template>
  <dl>
    <template v-for="fact in facts" :key="fact.label">
      <dt class="faint">{{ fact.label }}</dt>
      <dd>
        <a v-if="fact.href" class="link" :href="fact.href">{{ fact.value }}</a>
        <template v-else>{{ fact.value }}</template>
      </dd>
    </template>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 6px 18px;
  padding: 14px 16px;
  border-radius: 12px;
  background: var(--paper);
}
</style>
