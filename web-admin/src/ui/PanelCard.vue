<script setup lang="ts">
defineProps<{ title: string; hint?: string }>()
</script>

<template>
  <section class="card panel" :aria-label="title">
    <header class="row spread">
      <div>
        <h2>{{ title }}</h2>
        <p v-if="hint" class="faint small">{{ hint }}</p>
      </div>
      <slot name="aside" />
    </header>
    <slot />
  </section>
</template>

<style scoped>
.panel {
  padding: calc(var(--gap) + 4px);
}

header {
  margin-bottom: 12px;
}
</style>
