<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'
import type { Component } from 'vue'
import type { Tone } from './tone'

defineProps<{ tone: Tone; icon?: Component }>()
</script>

<template>
  <div class="notice row" :class="`tone-${tone}`" :role="tone === 'bad' ? 'alert' : 'status'">
    <component :is="icon ?? CircleAlert" :size="17" />
    <span class="grow"><slot /></span>
    <slot name="action" />
  </div>
</template>

<style scoped>
.notice {
  padding: 9px 14px;
  border-radius: 10px;
  font-weight: 500;
}

.notice :slotted(button) {
  font-weight: 650;
  text-decoration: underline;
  text-underline-offset: 3px;
  white-space: nowrap;
}
</style>
