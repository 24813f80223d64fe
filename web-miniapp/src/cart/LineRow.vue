<script setup lang="ts">
import DishPicture from '@/ui/DishPicture.vue'

/** A line of a cart or an order. The default slot goes under its name, `end` at the right. */
defineProps<{ name: string; image: string; flavor?: string | null; faded?: boolean }>()
</script>

<template>
  <view class="line row" role="listitem">
    <view :class="{ faded }"><DishPicture :src="image" :size="54" /></view>
    <view class="grow">
      <view class="name" :class="{ faded }">{{ name }}</view>
      <view v-if="flavor" class="note">{{ flavor.split(',').join(' / ') }}</view>
      <slot />
    </view>
    <view class="fixed"><slot name="end" /></view>
  </view>
</template>

<style scoped>
.line {
  gap: 12px;
  padding: 8px 0;
}

.name {
  font-size: 15px;
  font-weight: 500;
}

.faded {
  opacity: 0.45;
}
</style>
