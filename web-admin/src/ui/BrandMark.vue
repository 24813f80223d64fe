<script setup lang="ts">
import mark from './mark.svg?no-inline'

defineProps<{ size: number }>()
</script>

<template>
  <img :src="mark" alt="" :width="size" :height="size" />
</template>
