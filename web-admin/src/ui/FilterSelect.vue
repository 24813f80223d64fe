<script setup lang="ts">
import { ElOption, ElSelect } from 'element-plus'

const model = defineModel<string>({ required: true })
defineProps<{ label: string; options: { value: string | number; label: string }[] }>()
</script>

<template>
  <ElSelect v-model="model" class="filter" clearable value-on-clear="" :placeholder="label" :aria-label="label">
    <ElOption v-for="option in options" :key="option.value" :value="String(option.value)" :label="option.label" />
  </ElSelect>
</template>

<style scoped>
.filter {
  flex: 1 1 104px;
  width: auto;
}

@media (width >= 768px) {
  .filter {
    max-width: 170px;
  }
}
</style>
