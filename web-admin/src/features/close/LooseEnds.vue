<script setup lang="ts">
import { paymentMethods, statuses } from '@/features/orders/messages'
import { statusTone } from '@/features/orders/order'
import { money } from '@/format/numbers'
import PanelCard from '@/ui/PanelCard.vue'
import ToneTag from '@/ui/ToneTag.vue'
import type { Figures } from './close'
import { t } from './messages'
import OrderLink from './OrderLink.vue'

/** The day's refunds and the orders still open, as two panels. */
defineProps<{ figures: Figures; day: string }>()
</script>

<template>
  <PanelCard :title="t.refunds" :hint="figures.refundsOwed ? t.owedTotal(money(figures.refundsOwed)) : undefined">
    <ul class="ruled">
      <li v-for="(refund, at) in figures.refunds" :key="at" class="row">
        <OrderLink :order="refund" :day />
        <div class="grow">
          {{ refund.reason }}
          <p class="faint small">{{ [refund.time.slice(11, 16), paymentMethods[refund.method], refund.employeeName].filter(Boolean).join(' · ') }}</p>
        </div>
        <ToneTag v-if="refund.owed" tone="warn">{{ t.owed }}</ToneTag>
        {{ money(-refund.amount) }}
      </li>
      <li v-if="figures.total.refunds > figures.refunds.length" class="faint">{{ t.firstOnly(figures.refunds.length) }}</li>
    </ul>
    <p v-if="figures.refunds.length === 0" class="faint">{{ t.noRefunds }}</p>
  </PanelCard>
  <PanelCard :title="t.open">
    <template v-if="figures.openCount > 0" #aside><span class="faint">{{ t.orders(figures.openCount) }}</span></template>
    <ul class="ruled">
      <li v-for="order in figures.openOrders" :key="order.orderId" class="row">
        <OrderLink :order :day />
        <ToneTag :tone="statusTone(order.status)">{{ statuses[order.status] }}</ToneTag>
        <span class="grow faint small">{{ order.paid ? '' : t.notPaid }}</span>
        {{ money(order.amount) }}
      </li>
      <li v-if="figures.openCount > figures.openOrders.length" class="faint">{{ t.firstOnly(figures.openOrders.length) }}</li>
    </ul>
    <p v-if="figures.openCount === 0" class="faint">{{ t.noneOpen }}</p>
  </PanelCard>
</template>
