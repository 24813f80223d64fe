<script setup lang="ts">
import { computed } from 'vue'
import type { Failure } from '@/api/failure'
import { t } from '@/i18n'
import { logIn } from '@/session/session'
import AppButton from './AppButton.vue'
import EmptyState from './EmptyState.vue'
import { useAction } from './feedback'
import NoticeLine from './NoticeLine.vue'

/**
 * Stands in for content that has not arrived: a spinner, or the reason and a way to try again.
 * With `stale` it is one line, to go above content that could not be refreshed.
 */
const props = defineProps<{ failure?: Failure; stale?: boolean }>()
const emit = defineEmits<{ retry: [] }>()
const { run } = useAction()
const action = computed(() => (props.failure?.needsLogin ? t.value.login.submit : t.value.retry))
const icon = computed(() => (props.failure?.needsLogin ? 'user-round' : props.failure?.unanswered ? 'wifi-off' : 'circle-alert'))

async function retry() {
  if (props.failure?.needsLogin) await logIn()
  emit('retry')
}
</script>

<template>
  <view v-if="!failure" class="waiting" role="progressbar"><view class="spinner" /></view>
  <NoticeLine v-else-if="stale" :text="failure.message">
    <AppButton small kind="outline" @press="run(retry)">{{ action }}</AppButton>
  </NoticeLine>
  <EmptyState v-else :icon="icon" :text="failure.message" :action="action" @act="run(retry)" />
</template>

<style scoped>
.waiting {
  display: flex;
  justify-content: center;
  padding: 96px 0;
  color: var(--accent);
  font-size: 26px;
  animation: fade-in 0.3s 0.2s backwards;
}
</style>
