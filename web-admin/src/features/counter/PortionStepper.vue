<script setup lang="ts">
import { Minus, Plus } from '@lucide/vue'
import { t } from './messages'

defineProps<{ name: string; count: number }>()
defineEmits<{ step: [by: number] }>()
</script>

<template>
  <span class="stepper row">
    <button type="button" :aria-label="t.fewer(name)" @click="$emit('step', -1)"><Minus :size="16" /></button>
    <strong>{{ count }}</strong>
    <button type="button" :aria-label="t.more(name)" @click="$emit('step', 1)"><Plus :size="16" /></button>
  </span>
</template>

<style scoped>
.stepper {
  gap: 0;
  border-radius: 10px;
  background: var(--paper-deep);
}

button {
  display: grid;
  place-items: center;
  width: 38px;
  height: 40px;
}

strong {
  min-width: 20px;
  text-align: center;
}
</style>
