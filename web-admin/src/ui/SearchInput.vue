<script setup lang="ts">
import { Search } from '@lucide/vue'
import { useTimeoutFn } from '@vueuse/core'
import { ElInput } from 'element-plus'
import { ref, watch } from 'vue'

/** The model follows the typing after a pause, without the spaces around it. */
const model = defineModel<string>({ required: true })
defineProps<{ label: string }>()

const text = ref(model.value)
const commit = () => (model.value = text.value.trim())
const pause = useTimeoutFn(commit, 300, { immediate: false })

watch(model, (value) => {
  if (value !== text.value.trim()) text.value = value
})
</script>

<template>
  <ElInput v-model="text" class="search" clearable :placeholder="label" :aria-label="label" @input="pause.start()" @keydown.enter.prevent="commit">
    <template #prefix><Search :size="16" /></template>
  </ElInput>
</template>

<style scoped>
.search {
  flex: 1 1 150px;
  max-width: 260px;
}

@media (width < 768px) {
  .search {
    flex-basis: 120px;
    max-width: none;
  }
}
</style>
