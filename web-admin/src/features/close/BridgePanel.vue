<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { reactive } from 'vue'
import { money } from '@/format/numbers'
import PanelCard from '@/ui/PanelCard.vue'
import { signed, type Figures } from './close'
import { causes, t } from './messages'
import OrderLink from './OrderLink.vue'

defineProps<{ figures: Figures; day: string }>()
const unfolded = reactive(new Set<string>())
</script>

<template>
  <PanelCard :title="t.bridge" :hint="t.bridgeHint">
    <ul class="ruled">
      <li class="row spread sum"><span>{{ t.net }}</span>{{ money(figures.total.net) }}</li>
      <li v-for="{ cause, amount, orders, items } in figures.bridge" :key="cause" :class="{ faint: orders === 0 }">
        <button type="button" class="step row" :disabled="orders === 0" :aria-expanded="unfolded.has(cause)" @click="unfolded.delete(cause) || unfolded.add(cause)">
          {{ causes[cause] }}
          <span class="grow row faint small"><template v-if="orders > 0">{{ t.orders(orders) }}<ChevronRight :size="15" class="screen-only" /></template></span>
          {{ signed(amount) }}
        </button>
        <ul v-if="orders > 0" class="items small" :class="{ folded: !unfolded.has(cause) }">
          <li v-for="item in items" :key="item.orderId" class="row">
            <OrderLink :order="item" :day />
            <span class="grow faint">{{ item.refunded ? t.inAndOut(money(item.received), money(item.refunded)) : '' }}</span>
            {{ signed(item.amount) }}
          </li>
          <li v-if="orders > items.length" class="faint">{{ t.firstOnly(items.length) }}</li>
        </ul>
      </li>
      <li v-if="figures.unexplained" class="row spread link" role="alert"><span>{{ t.unexplained }}</span>{{ signed(figures.unexplained) }}</li>
      <li class="row spread sum"><span>{{ t.turnover }}</span>{{ money(figures.turnover) }}</li>
    </ul>
  </PanelCard>
</template>

<style scoped>
.sum {
  font-size: 15px;
  font-weight: 650;
}

.step {
  width: 100%;
  margin-block: -10px;
  padding-block: 10px;
}

.step:disabled {
  cursor: default;
}

.step .row {
  gap: 2px;
}

[aria-expanded='true'] svg {
  rotate: 90deg;
}

.items {
  display: grid;
  gap: 4px;
  margin-top: 8px;
  padding-left: 12px;
  border-left: 2px solid var(--line);
}

@media screen {
  .folded {
    display: none;
  }
}
</style>
