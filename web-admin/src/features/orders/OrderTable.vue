<script setup lang="ts">
import type { Order } from '@/api/types'
import { useShop } from '@/features/shop/useShop'
import { money } from '@/format/numbers'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { t } from './messages'
import { callNumber, itemSummary, modeOf, owesMoney, statusOf } from './order'
import { useOpenedOrder } from './useOpenedOrder'

defineProps<{ rows: Order[] }>()
const shop = useShop()
const opened = useOpenedOrder()
</script>

<template>
  <DataTable :rows :columns="{ order: t.order, items: t.items, diner: t.diner, time: t.placedAt, amount: t.amount, status: words.status }" :figures="['amount']">
    <template #order="{ row }">
      <button type="button" class="open" @click="opened.open(row.id)">
        <span class="row"><strong>{{ callNumber(row) }}</strong> {{ modeOf(row).label }}</span>
        <span class="faint small">{{ row.number }}</span>
      </button>
    </template>
    <template #items="{ row }"><p class="items">{{ itemSummary(row) }}</p></template>
    <template #diner="{ row }">
      <p>{{ row.consignee || '—' }}</p>
      <p class="faint small">{{ row.phone }}</p>
    </template>
    <template #time="{ row }"><span class="nowrap">{{ shop.short(row.orderTime) }}</span></template>
    <template #amount="{ row }">
      <strong>{{ money(row.amount) }}</strong>
      <p v-if="row.refundedAmount > 0" class="faint small">{{ t.refunded }} {{ money(row.refundedAmount) }}</p>
      <p v-else-if="owesMoney(row)" class="faint small">{{ t.toCollect }}</p>
    </template>
    <template #status="{ row }"><ToneTag :tone="statusOf(row).tone">{{ statusOf(row).label }}</ToneTag></template>
  </DataTable>
</template>

<style scoped>
/* The whole row opens the order. */
:deep(tr) {
  position: relative;
}

.open::after {
  position: absolute;
  inset: 0;
  content: '';
}

.open strong {
  font-size: 16px;
}

.items {
  display: -webkit-box;
  width: min(100vw - 56px, 22em);
  max-width: 100%;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
</style>
