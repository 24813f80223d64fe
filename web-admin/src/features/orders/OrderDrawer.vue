<script setup lang="ts">
import { ElButton, ElDrawer } from 'element-plus'
import { computed } from 'vue'
import { useBlocking } from '@/features/diners/useBlocking'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import TicketButtons from '@/features/printing/TicketButtons.vue'
import { useSession } from '@/features/session/useSession'
import LoadState from '@/ui/LoadState.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'
import { callNumber, isOpen, isPaid, modeOf, owesMoney, paysInPerson, refundable, Status, statusOf } from './order'
import OrderBill from './OrderBill.vue'
import OrderFacts from './OrderFacts.vue'
import OrderHistory from './OrderHistory.vue'
import OrderMarks from './OrderMarks.vue'
import OrderRemark from './OrderRemark.vue'
import StepButton from './StepButton.vue'
import { fetchDetails, useOrderActions } from './useOrderActions'

const { id } = defineProps<{ id: number }>()
const emit = defineEmits<{ close: [] }>()
const live = useLiveOrders()
const session = useSession()
const actions = useOrderActions()
const blocking = useBlocking()

const details = useLoad(() => fetchDetails(id), () => live.revision)
live.dismiss(id)

/** The board has seen the order move on, and these details are about to follow. */
const reading = computed(() => details.loading && live.find(id)?.status !== details.data?.status)

/** What else this employee may do to the order as it stands. */
const others = computed(() => {
  const order = details.data
  if (!order || order.status === Status.cancelled) return []
  const asking = (action: 'reject' | 'cancel' | 'refund') => ({ label: t[action], run: () => (actions.asking = { action, order }) })
  const manager = session.may('manager')
  const needsManager = order.status === Status.completed || (paysInPerson(order) && isPaid(order))
  return [
    (manager || !needsManager) && asking(order.status === Status.waiting ? 'reject' : 'cancel'),
    manager && refundable(order) > 0 && asking('refund'),
    owesMoney(order) && isOpen(order) && actions.collectStep(order),
  ].filter((action) => action !== false)
})
</script>

<template>
  <ElDrawer model-value append-to-body :size="480" :before-close="() => emit('close')">
    <template #header="{ titleId }">
      <div class="row wrap">
        <h2 :id="titleId" class="title">{{ details.data ? t.orderTitle(callNumber(details.data)) : t.order }}</h2>
        <template v-if="details.data">
          <ToneTag :icon="modeOf(details.data).icon">{{ modeOf(details.data).label }}</ToneTag>
          <ToneTag :tone="statusOf(details.data).tone">{{ statusOf(details.data).label }}</ToneTag>
        </template>
      </div>
    </template>
    <div class="stack">
      <LoadState v-slot="{ data: order }" :load="details">
        <OrderMarks :order />
        <OrderRemark :text="order.remark" />
        <OrderBill :order />
        <TicketButtons :order />
        <OrderFacts :order />
        <OrderHistory :order />
        <p v-if="order.userId && session.may('manager')">
          <button type="button" class="link small" @click="blocking.set(order.userId, order.consignee || t.diner, true)">{{ t.blockDiner }}</button>
        </p>
      </LoadState>
    </div>
    <template v-if="details.data && (isOpen(details.data) || owesMoney(details.data) || others.length > 0)" #footer>
      <div class="row wrap end">
        <ElButton v-for="action in others" :key="action.label" size="large" :disabled="actions.isBusy(id)" @click="action.run()">{{ action.label }}</ElButton>
        <StepButton class="step" :order="details.data" :stale="reading" type="primary" size="large" />
      </div>
    </template>
  </ElDrawer>
</template>

<style scoped>
.title {
  margin-right: 4px;
  font-size: 20px;
}

.step {
  flex: 1;
}
</style>
