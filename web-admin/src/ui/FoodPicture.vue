<script setup lang="ts">
import { Soup } from '@lucide/vue'

const { size = 48 } = defineProps<{ src: string; size?: number }>()
</script>

<template>
  <span class="picture" :style="{ width: `${size}px`, height: `${size}px` }">
    <img v-if="src" :src alt="" loading="lazy" />
    <Soup v-else :size="size / 2.2" :stroke-width="1.5" />
  </span>
</template>

<style scoped>
.picture {
  display: grid;
  flex: none;
  place-items: center;
  overflow: hidden;
  border-radius: 10px;
  background: var(--paper-deep);
  color: #b3a794;
}

img {
  width: inherit;
  height: inherit;
  object-fit: cover;
}
</style>
