<script setup lang="ts">
import { watchThrottled } from '@vueuse/core'
import { computed } from 'vue'
import { RouterLink } from 'vue-router'
import { api, unwrap } from '@/api/client'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { t as reportText } from '@/features/reports/messages'
import { fetchTurnover } from '@/features/reports/report'
import { useShop } from '@/features/shop/useShop'
import { count, money, percent } from '@/format/numbers'
import { addDays } from '@/format/time'
import FigureRow from '@/ui/FigureRow.vue'
import LoadState from '@/ui/LoadState.vue'
import PanelCard from '@/ui/PanelCard.vue'
import { useLoad } from '@/ui/useLoad'
import FirstSteps from './FirstSteps.vue'
import { t } from './messages'
import NeedsAction from './NeedsAction.vue'
import OrderTally from './OrderTally.vue'
import WeekBars from './WeekBars.vue'

const shop = useShop()
const live = useLiveOrders()

const overview = useLoad(async () => {
  const [business, week, dishes, setmeals] = await Promise.all([
    unwrap(api.GET('/admin/workspace/businessData')),
    fetchTurnover({ begin: addDays(shop.today, -6), end: shop.today }),
    unwrap(api.GET('/admin/workspace/overviewDishes')),
    unwrap(api.GET('/admin/workspace/overviewSetmeals')),
  ])
  return { business, week, dishes, setmeals }
}, () => shop.today)
watchThrottled(() => live.revision, () => overview.reload(), { throttle: 3000 })

const figures = computed(() => {
  const business = overview.data?.business
  if (!business) return []
  return [
    { label: reportText.turnover, value: money(business.turnover) },
    { label: reportText.completed, value: count(business.validOrderCount) },
    { label: reportText.averageOrder, value: money(business.unitPrice) },
    { label: reportText.completionRate, value: percent(business.orderCompletionRate) },
    { label: reportText.newDiners, value: count(business.newUsers) },
  ]
})

const menu = computed(() => overview.data && [
  { to: '/dishes', label: t.dishesOnSale, ...overview.data.dishes },
  { to: '/setmeals', label: t.setmealsOnSale, ...overview.data.setmeals },
])
</script>

<template>
  <LoadState v-slot="{ data }" :load="overview">
    <FirstSteps :dishes-on-sale="data.dishes.sold" />
    <FigureRow :figures />
    <div class="columns">
      <NeedsAction />
      <div class="stack">
        <PanelCard :title="t.week">
          <template #aside><RouterLink class="link" to="/reports">{{ t.toReports }}</RouterLink></template>
          <WeekBars v-bind="data.week" />
        </PanelCard>
        <PanelCard :title="t.ordersToday"><OrderTally /></PanelCard>
        <PanelCard :title="t.menu">
          <RouterLink v-for="entry in menu" :key="entry.to" class="entry row" :to="entry.to">
            <span class="grow">{{ entry.label }}</span>
            <span v-if="entry.discontinued > 0" class="faint small">{{ t.offSale(entry.discontinued) }}</span>
            <strong>{{ entry.sold }}</strong>
          </RouterLink>
        </PanelCard>
      </div>
    </div>
  </LoadState>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--gap);
  align-items: start;
}

.entry {
  padding-block: 4px;
}

@media (width >= 1000px) {
  .columns {
    grid-template-columns: minmax(0, 1fr) 340px;
  }
}
</style>
