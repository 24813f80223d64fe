<script setup lang="ts">
import { ElButton } from 'element-plus'
import type { Component } from 'vue'

defineProps<{ icon: Component; label: string }>()
</script>

<template>
  <ElButton text :aria-label="label" :title="label"><component :is="icon" :size="17" /></ElButton>
</template>
