<script setup lang="ts">
import { ElDatePicker } from 'element-plus'
import { dayFormat } from '@/format/time'
import { words } from '@/i18n/words'

// Two single pickers, since a range picker's double calendar does not fit a phone.
const begin = defineModel<string>('begin', { required: true })
const end = defineModel<string>('end', { required: true })
defineProps<{ clearable?: boolean }>()
</script>

<template>
  <div class="range row">
    <ElDatePicker v-model="begin" :value-format="dayFormat" :clearable :placeholder="words.from" :aria-label="words.from" />
    <span class="faint" aria-hidden="true">–</span>
    <ElDatePicker v-model="end" :value-format="dayFormat" :clearable :placeholder="words.to" :aria-label="words.to" />
  </div>
</template>

<style scoped>
.range {
  flex: 0 1 310px;
  gap: 6px;
}

.range :deep(.el-date-editor) {
  flex: 1;
  width: 0;
}

@media (width < 768px) {
  .range {
    flex-grow: 1;
  }
}
</style>
