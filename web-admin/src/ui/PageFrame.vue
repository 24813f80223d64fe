<script setup lang="ts">
import { useRoute } from 'vue-router'

/** A screen's heading, its main actions and its content. The title is the route's. */
defineProps<{ subtitle?: string; wide?: boolean }>()
const route = useRoute()
</script>

<template>
  <div class="page stack" :class="{ wide }">
    <header class="row wrap spread screen-only">
      <div>
        <h1>{{ route.meta.title?.() }}</h1>
        <p v-if="subtitle" class="faint">{{ subtitle }}</p>
      </div>
      <div class="row wrap"><slot name="actions" /></div>
    </header>
    <slot />
  </div>
</template>

<style scoped>
.page {
  width: 100%;
  max-width: 1240px;
  margin-inline: auto;
}

.wide {
  max-width: none;
}

header {
  min-height: 40px;
}

h1 {
  font-size: clamp(20px, 2.4vw, 24px);
  letter-spacing: -0.01em;
}
</style>
