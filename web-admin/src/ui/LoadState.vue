<script setup lang="ts" generic="T">
import { CloudOff } from '@lucide/vue'
import { ElButton, ElSkeleton } from 'element-plus'
import { words } from '@/i18n/words'
import EmptyState from './EmptyState.vue'
import NoticeBar from './NoticeBar.vue'
import type { Load } from './useLoad'

defineProps<{ load: Load<T> }>()
defineSlots<{ default(props: { data: T }): unknown }>()
</script>

<template>
  <template v-if="load.data !== undefined">
    <NoticeBar v-if="load.failure" tone="bad">
      {{ load.failure.message }}
      <template #action>
        <button type="button" @click="load.reload()">{{ words.retry }}</button>
      </template>
    </NoticeBar>
    <slot :data="load.data" />
  </template>
  <EmptyState v-else-if="load.failure" role="alert" :icon="CloudOff" :text="load.failure.message">
    <ElButton :loading="load.loading" @click="load.reload()">{{ words.retry }}</ElButton>
  </EmptyState>
  <div v-else class="waiting" role="status" :aria-label="words.loading">
    <ElSkeleton animated :rows="4" />
  </div>
</template>

<style scoped>
.waiting {
  padding: 24px;
}
</style>
