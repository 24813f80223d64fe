<script setup lang="ts">
defineProps<{ text: string }>()
</script>

<template>
  <view class="notice" role="alert">
    <view class="sign icon icon-circle-alert" />
    <view class="grow">{{ text }}</view>
    <slot />
  </view>
</template>

<style scoped>
.notice {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 10px 12px;
  border-radius: 12px;
  background: var(--accent-wash);
  color: var(--accent-deep);
  font-size: 13px;
}

.sign {
  font-size: 16px;
}
</style>
