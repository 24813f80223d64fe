<script setup lang="ts">
import { Soup } from '@lucide/vue'
import type { Component } from 'vue'

defineProps<{ text: string; icon?: Component }>()
</script>

<template>
  <div class="empty">
    <span class="badge"><component :is="icon ?? Soup" :size="26" :stroke-width="1.6" /></span>
    <p>{{ text }}</p>
    <slot />
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  gap: 12px;
  justify-items: center;
  padding: 44px 20px;
  color: var(--ink-faint);
  text-align: center;
}

.badge {
  display: grid;
  place-items: center;
  width: 56px;
  height: 56px;
  border-radius: 50%;
  background: rgb(120 90 40 / 8%);
}

p {
  max-width: 30em;
}
</style>
