<script setup lang="ts">
import { ElButton } from 'element-plus'
import { computed } from 'vue'
import type { Order } from '@/api/types'
import { money } from '@/format/numbers'
import { t } from './messages'
import { callNumber, modeOf, Status } from './order'
import OrderMarks from './OrderMarks.vue'
import OrderRemark from './OrderRemark.vue'
import StepButton from './StepButton.vue'
import { useOpenedOrder } from './useOpenedOrder'
import { useOrderActions } from './useOrderActions'
import WaitingTime from './WaitingTime.vue'

const props = defineProps<{ order: Order }>()
const actions = useOrderActions()
const opened = useOpenedOrder()

const mode = computed(() => modeOf(props.order))
const isNew = computed(() => props.order.status === Status.waiting)
const busy = computed(() => actions.isBusy(props.order.id))
</script>

<template>
  <article class="card order" :class="{ new: isNew }" :aria-label="t.orderTitle(callNumber(order))">
    <header class="row">
      <button type="button" class="number" @click="opened.open(order.id)">{{ callNumber(order) }}</button>
      <span class="mode row grow"><component :is="mode.icon" :size="15" /> {{ mode.label }}</span>
      <WaitingTime :order />
    </header>
    <OrderMarks :order />
    <ul class="lines">
      <li v-for="line in order.orderDetailList" :key="line.id">
        <strong :class="{ several: line.number > 1 }">{{ line.number }}×</strong>
        <span>
          {{ line.name }}
          <span v-if="line.refundedNumber" class="several small">{{ t.refundedCount(line.refundedNumber) }}</span>
          <span v-if="line.dishFlavor" class="choice faint small">{{ line.dishFlavor }}</span>
        </span>
      </li>
    </ul>
    <OrderRemark :text="order.remark" />
    <p v-if="order.address" class="faint small">{{ order.consignee }} · {{ order.address }}</p>
    <footer class="row wrap end">
      <strong class="amount">{{ money(order.amount) }}</strong>
      <ElButton v-if="isNew" text :disabled="busy" @click="actions.asking = { action: 'reject', order }">{{ t.reject }}</ElButton>
      <StepButton class="step" :order :type="isNew ? 'primary' : 'default'" />
    </footer>
  </article>
</template>

<style scoped>
.order {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 9px;
  padding: 12px 14px;
  border-radius: 12px;
  /* Cards out of view cost no layout, which keeps a board of hundreds smooth. */
  content-visibility: auto;
  contain-intrinsic-size: auto 190px;
}

.order:hover {
  border-color: var(--line-strong);
}

.order.new {
  border-color: var(--el-color-primary-light-5);
}

.number {
  font-size: 21px;
  font-weight: 700;
  letter-spacing: -0.02em;
}

/* The whole card opens the order. */
.number::after {
  position: absolute;
  inset: 0;
  content: '';
}

.mode {
  gap: 4px;
  color: var(--ink-soft);
  font-size: 13px;
}

.lines {
  display: grid;
  gap: 3px;
  font-size: 14.5px;
}

.lines li {
  display: grid;
  grid-template-columns: minmax(28px, auto) minmax(0, 1fr);
}

.several {
  color: var(--accent-deep);
}

.choice {
  display: block;
}

footer {
  margin-top: auto;
  padding-top: 10px;
  border-top: 1px dashed var(--line-strong);
}

footer .el-button {
  position: relative;
  height: 40px;
}

.amount {
  margin-right: auto;
}

.step {
  min-width: 96px;
}

/* An upright tablet's columns are too narrow for a price and buttons side by side. */
@media (768px <= width < 960px) {
  .step {
    width: 100%;
  }
}
</style>
