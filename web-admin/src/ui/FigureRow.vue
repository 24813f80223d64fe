<script setup lang="ts">
/** Headline figures. The first is the one that matters most. */
defineProps<{ figures: { label: string; value: string; note?: string }[] }>()
</script>

<template>
  <dl class="figures card">
    <div v-for="figure in figures" :key="figure.label" role="group" :aria-label="figure.label">
      <dt class="faint">{{ figure.label }}</dt>
      <dd class="value">{{ figure.value }}</dd>
      <dd v-if="figure.note" class="faint small">{{ figure.note }}</dd>
    </div>
  </dl>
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
