<script setup lang="ts">
import { Coffee } from '@lucide/vue'
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { Status } from '@/features/orders/order'
import OrderCard from '@/features/orders/OrderCard.vue'
import EmptyState from '@/ui/EmptyState.vue'
import LoadState from '@/ui/LoadState.vue'
import PanelCard from '@/ui/PanelCard.vue'
import { t } from './messages'

const shownLimit = 4
const live = useLiveOrders()

/** New orders first, then those that a diner has chased, then the oldest. */
const orders = computed(() =>
  (live.board.data ?? []).toSorted(
    (a, b) => Number(b.status === Status.waiting) - Number(a.status === Status.waiting) || b.reminders - a.reminders || a.id - b.id,
  ),
)
</script>

<template>
  <PanelCard :title="t.needsAction">
    <template #aside><RouterLink class="link" to="/board">{{ t.toBoard }}</RouterLink></template>
    <LoadState :load="live.board">
      <div v-if="orders.length > 0" class="cards">
        <OrderCard v-for="order in orders.slice(0, shownLimit)" :key="order.id" :order />
      </div>
      <EmptyState v-else :icon="Coffee" :text="t.allCalm" />
      <RouterLink v-if="orders.length > shownLimit" class="more faint" to="/board">{{ t.more(orders.length - shownLimit) }}</RouterLink>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
  gap: 12px;
}

.more {
  display: block;
  margin-top: 12px;
  text-align: center;
}
</style>
