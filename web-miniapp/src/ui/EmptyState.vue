<script setup lang="ts">
import AppButton from './AppButton.vue'

defineProps<{ icon: string; text: string; action?: string }>()
defineEmits<{ act: [] }>()
</script>

<template>
  <view class="empty">
    <view class="disc"><view class="icon" :class="`icon-${icon}`" /></view>
    <view class="soft">{{ text }}</view>
    <AppButton v-if="action" kind="outline" @press="$emit('act')">{{ action }}</AppButton>
  </view>
</template>

<style scoped>
.empty {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 16px;
  padding: 72px 32px 32px;
  text-align: center;
}

.disc {
  padding: 24px;
  border-radius: 50%;
  background: var(--accent-wash);
  color: var(--accent);
  font-size: 40px;
}
</style>
