<script setup lang="ts">
/** Headline figures. The first is the one that matters most. */
defineProps<{ figures: { label: string; value: string; note?: string }[] }>()
</script>

<template>
  <div class="figures card">
    <div v-for="figure in figures" :key="figure.label" role="group" :aria-label="figure.label">
      <p class="faint">{{ figure.label }}</p>
      <p class="value">{{ figure.value }}</p>
      <p v-if="figure.note" class="faint small">{{ figure.note }}</p>
    </div>
  </div>
</template>

<style scoped>
.figures {
  display: flex;
  flex-wrap: wrap;
  gap: 1px;
  overflow: hidden;
  background: var(--line);
}

.figures > div {
  flex: 1 1 130px;
  padding: var(--gap) calc(var(--gap) + 4px);
  background: var(--card);
}

.value {
  font-size: clamp(21px, 2.2vw, 28px);
  font-weight: 650;
  letter-spacing: -0.02em;
  white-space: nowrap;
}

.figures > :first-child .value {
  color: var(--accent-deep);
}

@media (width < 768px) {
  .figures > :first-child:nth-last-child(5) {
    flex-basis: 100%;
  }
}
</style>
