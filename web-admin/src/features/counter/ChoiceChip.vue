<script setup lang="ts">
defineProps<{ chosen: boolean }>()
</script>

<template>
  <button type="button" :aria-pressed="chosen"><slot /></button>
</template>

<style scoped>
button {
  min-width: 68px;
  min-height: 44px;
  padding: 4px 14px;
  border: 1px solid var(--line-strong);
  border-radius: 10px;
  color: var(--ink);
  font-weight: 550;
  text-align: center;
}

[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-tint);
  color: var(--accent-dark);
}

:disabled {
  opacity: 0.45;
  cursor: not-allowed;
}
</style>
