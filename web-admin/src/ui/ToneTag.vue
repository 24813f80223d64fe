<script setup lang="ts">
import type { Component } from 'vue'
import type { Tone } from './tone'

const { tone = 'plain' } = defineProps<{ tone?: Tone; icon?: Component }>()
</script>

<template>
  <span class="tag" :class="`tone-${tone}`">
    <component :is="icon" v-if="icon" :size="13" />
    <slot />
  </span>
</template>

<style scoped>
.tag {
  display: inline-flex;
  gap: 4px;
  align-items: center;
  padding: 2px 8px;
  border-radius: 6px;
  font-size: 12px;
  font-weight: 600;
  white-space: nowrap;
}
</style>
