<script setup lang="ts">
import { computed } from 'vue'
import { count, money } from '@/format/numbers'
import { weekdayOf } from '@/format/time'

// Plain elements rather than a chart library, which would double the first screen's script.
const props = defineProps<{ days: string[]; turnover: number[] }>()

const bars = computed(() => {
  const best = Math.max(1, ...props.turnover)
  return props.turnover.map((amount, at) => ({ day: props.days[at] ?? '', amount, height: `${Math.max(3, (amount / best) * 96)}px` }))
})
</script>

<template>
  <ol class="faint">
    <li v-for="bar in bars" :key="bar.day" :title="`${bar.day} ${money(bar.amount)}`">
      <span class="amount">{{ count(Math.round(bar.amount)) }}</span>
      <span class="bar" :style="{ height: bar.height }" />
      <span class="small">{{ weekdayOf(bar.day) }}</span>
    </li>
  </ol>
</template>

<style scoped>
ol {
  display: flex;
  gap: 4px;
  align-items: flex-end;
}

li {
  display: grid;
  flex: 1;
  gap: 4px;
  justify-items: center;
}

.amount {
  font-size: 11px;
}

.bar {
  width: min(26px, 80%);
  border-radius: 6px;
  background: var(--line);
}

li:last-child {
  color: var(--ink);
  font-weight: 600;
}

li:last-child .bar {
  background: var(--accent);
}
</style>
