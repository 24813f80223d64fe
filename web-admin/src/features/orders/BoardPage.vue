<script setup lang="ts">
import { ElSegmented } from 'element-plus'
import { computed, ref } from 'vue'
import type { Order } from '@/api/types'
import LinkStatus from '@/features/live/LinkStatus.vue'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { includesLoosely } from '@/format/text'
import { words } from '@/i18n/words'
import EmptyState from '@/ui/EmptyState.vue'
import LoadState from '@/ui/LoadState.vue'
import PageFrame from '@/ui/PageFrame.vue'
import { isPhone } from '@/ui/screenSize'
import SearchInput from '@/ui/SearchInput.vue'
import { useScreenAwake } from '@/ui/useScreenAwake'
import { statuses, t } from './messages'
import { callNumber, itemSummary, modeOf, Status } from './order'
import OrderCard from './OrderCard.vue'

const live = useLiveOrders()
const search = ref('')
const phoneColumn = ref<number>(Status.waiting)

const matches = (order: Order) => includesLoosely([callNumber(order), order.phone, order.consignee, modeOf(order).label, itemSummary(order)].join(' '), search.value)
/** Orders are worked oldest first, and one placed ahead takes its turn at its own time. */
const turn = (order: Order) => order.wantedTime ?? order.orderTime

const columns = computed(() => {
  const orders = (live.board.data ?? []).filter((order) => !search.value || matches(order))
  orders.sort((a, b) => turn(a).localeCompare(turn(b)) || a.id - b.id)
  return [Status.waiting, Status.accepted, Status.out].map((status) => ({
    status,
    title: statuses[status],
    orders: orders.filter((order) => order.status === status),
  }))
})
const tabs = computed(() => columns.value.map(({ status, title, orders }) => ({ value: status, label: `${title} ${orders.length}` })))
const shown = computed(() => columns.value.filter((column) => !isPhone.value || column.status === phoneColumn.value))

useScreenAwake()
</script>

<template>
  <PageFrame wide>
    <template #actions>
      <LinkStatus />
      <div v-if="!isPhone"><SearchInput v-model="search" :label="t.find" /></div>
    </template>
    <ElSegmented v-if="isPhone" v-model="phoneColumn" class="tabs" block :options="tabs" :aria-label="words.status" />
    <LoadState :load="live.board">
      <div class="board">
        <section v-for="column in shown" :key="column.status" :aria-label="column.title">
          <h2 v-if="!isPhone" class="row">
            {{ column.title }}
            <span class="count" :class="{ urgent: column.status === Status.waiting && column.orders.length > 0 }">{{ column.orders.length }}</span>
          </h2>
          <div class="cards">
            <OrderCard v-for="order in column.orders" :key="order.id" :order />
            <EmptyState v-if="column.orders.length === 0" :text="search ? words.noMatch : t.columnEmpty" />
          </div>
        </section>
      </div>
    </LoadState>
  </PageFrame>
</template>

<style scoped>
.board {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 12px;
}

.tabs {
  position: sticky;
  z-index: 5;
  top: 6px;
}

.cards {
  display: grid;
  grid-auto-rows: max-content;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}

h2 {
  padding: 13px 16px 10px;
  font-size: 15px;
}

.count {
  min-width: 24px;
  padding: 0 7px;
  border-radius: 12px;
  background: var(--card);
  font-size: 13px;
  text-align: center;
}

.urgent {
  background: var(--accent-deep);
  color: #fff;
}

@media (width >= 768px) {
  .board {
    /* Fills the window below the heading, and each column scrolls by itself. */
    height: calc(100dvh - 128px);
    margin-bottom: -130px;
  }

  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
    border-radius: 16px;
    background: var(--paper-deep);
  }

  .cards {
    padding: 0 10px 130px;
    overflow-y: auto;
    scrollbar-color: var(--line-strong) transparent;
    scrollbar-width: thin;
  }
}
</style>
