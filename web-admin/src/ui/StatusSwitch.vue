<script setup lang="ts">
import { ElSwitch } from 'element-plus'

/** Shows the server's 0 or 1 and asks for the other. It moves only when `status` does. */
defineProps<{ status: number; label: string; busy: boolean }>()
defineEmits<{ change: [status: 0 | 1] }>()
</script>

<template>
  <ElSwitch :model-value="status === 1" :loading="busy" :aria-label="label" @update:model-value="$emit('change', $event ? 1 : 0)" />
</template>
