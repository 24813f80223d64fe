<script setup lang="ts">
import { useLiveOrders } from '@/features/live/useLiveOrders'
import CancelDialog from './CancelDialog.vue'
import OrderDrawer from './OrderDrawer.vue'
import RefundDialog from './RefundDialog.vue'
import { useOpenedOrder } from './useOpenedOrder'
import { useOrderActions } from './useOrderActions'

// These are not loaded on demand: they must open at once, even on a poor connection.
const { id, close } = useOpenedOrder()
const actions = useOrderActions()
const live = useLiveOrders()

function finish() {
  actions.asking = undefined
  void live.board.reload()
}
</script>

<template>
  <OrderDrawer v-if="id" :id :key="id" @close="close" />
  <RefundDialog v-if="actions.asking?.action === 'refund'" :order="actions.asking.order" @close="finish" />
  <CancelDialog v-else-if="actions.asking" :order="actions.asking.order" :rejecting="actions.asking.action === 'reject'" @close="finish" />
</template>
