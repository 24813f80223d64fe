<script setup lang="ts">
import { AlarmClock, Banknote, CalendarClock, MapPinned, Store, Zap } from '@lucide/vue'
import type { Order } from '@/api/types'
import { useShop } from '@/features/shop/useShop'
import ToneTag from '@/ui/ToneTag.vue'
import { t } from './messages'
import { isOpen, owesMoney, Status } from './order'

defineProps<{ order: Order }>()
const shop = useShop()
</script>

<template>
  <div class="marks row wrap">
    <ToneTag v-if="order.reminders > 0 && isOpen(order)" tone="bad" :icon="AlarmClock">{{ t.reminded(order.reminders) }}</ToneTag>
    <ToneTag v-if="order.needsReview && order.status === Status.waiting" tone="warn" :icon="MapPinned">{{ t.review }}</ToneTag>
    <ToneTag v-if="order.wantedTime" tone="good" :icon="CalendarClock">{{ t.slot(shop.short(order.wantedTime)) }}</ToneTag>
    <ToneTag v-if="owesMoney(order)" tone="warn" :icon="Banknote">{{ t.toCollect }}</ToneTag>
    <ToneTag v-if="order.channel === 'flash'" tone="accent" :icon="Zap">{{ t.flash }}</ToneTag>
    <ToneTag v-if="order.channel === 'counter'" :icon="Store">{{ t.counter }}</ToneTag>
  </div>
</template>

<style scoped>
.marks {
  gap: 5px;
}

.marks:empty {
  display: none;
}
</style>
