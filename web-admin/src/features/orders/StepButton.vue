<script setup lang="ts">
import { ElButton } from 'element-plus'
import { computed } from 'vue'
import type { Order } from '@/api/types'
import { useOrderActions } from './useOrderActions'

const props = defineProps<{ order: Order; stale?: boolean }>()
const actions = useOrderActions()
const step = computed(() => actions.nextStep(props.order))

// The second half of a double tap would land on the next step, or on the next order.
function press(event: MouseEvent) {
  if (event.detail < 2) void step.value?.run()
}
</script>

<template>
  <ElButton v-if="step" :loading="stale || actions.isBusy(order.id)" @click="press">{{ step.label }}</ElButton>
</template>
