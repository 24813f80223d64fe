<script setup lang="ts">
import { MessageSquareText } from '@lucide/vue'
import { t } from './messages'

defineProps<{ text: string }>()
</script>

<template>
  <p v-if="text" class="remark tone-warn">
    <MessageSquareText :size="15" role="img" :aria-label="t.remark" />
    <span class="grow">{{ text }}</span>
  </p>
</template>

<style scoped>
.remark {
  display: flex;
  gap: 7px;
  padding: 7px 10px;
  border-radius: 8px;
  font-weight: 550;
}

svg {
  margin-top: 3px;
}
</style>
