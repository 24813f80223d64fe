<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed } from 'vue'
import { api, unwrap } from '@/api/client'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { useShop } from '@/features/shop/useShop'
import PanelCard from '@/ui/PanelCard.vue'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'

const props = defineProps<{ dishesOnSale: number }>()
const shop = useShop()
const live = useLiveOrders()

const progress = useLoad(async () => {
  const [orders, categories] = await Promise.all([
    unwrap(api.GET('/admin/order/conditionSearch', { params: { query: { pageSize: 1 } } })),
    unwrap(api.GET('/admin/category/list')),
  ])
  return { ordered: orders.total > 0, hasCategory: categories.length > 0 }
}, () => live.board.data?.length === 0)

const steps = computed(() => [
  { title: t.stepDetails, hint: t.stepDetailsHint, href: '#/settings', done: Boolean(shop.info?.phone) },
  { title: t.stepCategory, hint: t.stepCategoryHint, href: '#/categories', done: progress.data?.hasCategory },
  { title: t.stepDish, hint: t.stepDishHint, href: '#/dishes', done: props.dishesOnSale > 0 },
  { title: t.stepOrder, hint: t.stepOrderHint, href: '/m/', target: '_blank', done: false },
])
</script>

<template>
  <PanelCard v-if="progress.data && !progress.data.ordered" :title="t.checklist">
    <ol>
      <li v-for="(step, at) in steps" :key="step.href">
        <a class="row" :href="step.href" :target="step.target">
          <span class="mark" :class="step.done ? 'tone-good' : 'tone-accent'">
            <Check v-if="step.done" :size="17" role="img" :aria-label="t.stepDone" />
            <template v-else>{{ at + 1 }}</template>
          </span>
          <span class="grow"><strong>{{ step.title }}</strong><span class="faint small">{{ step.hint }}</span></span>
        </a>
      </li>
    </ol>
  </PanelCard>
</template>

<style scoped>
ol {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
  gap: 10px;
}

a {
  gap: 12px;
  height: 100%;
  padding: 12px;
  border-radius: 12px;
  background: var(--paper);
}

a:hover {
  background: var(--paper-deep);
}

.grow {
  overflow-wrap: anywhere;
  word-break: keep-all;
}

strong {
  display: block;
}

.mark {
  display: grid;
  flex: none;
  place-items: center;
  width: 32px;
  height: 32px;
  border-radius: 50%;
  font-weight: 650;
}
</style>
