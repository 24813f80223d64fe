<script setup lang="ts">
import ReadyBanner from '@/order/ReadyBanner.vue'
import LoginSheet from '@/session/LoginSheet.vue'
import { prompting } from '@/session/session'
import { toastText } from './feedback'

/** The frame of every page, with what may appear over any of them. `top` is the height to keep clear. */
withDefaults(defineProps<{ top?: number }>(), { top: 0 })

</script>

<template>
  <view>
    <slot />
    <view class="banner pinned" :style="{ marginTop: `${top}px` }"><ReadyBanner /></view>
    <LoginSheet v-if="prompting" />
    <view v-if="toastText" class="toasts pinned">
      <view class="toast" role="alert">{{ toastText }}</view>
    </view>
  </view>
</template>

<style scoped>
.banner {
  top: var(--window-top);
  z-index: 900;
}

.toasts {
  top: 40%;
  z-index: 1000;
  display: flex;
  justify-content: center;
  padding: 0 40px;
  pointer-events: none;
}

.toast {
  padding: 12px 18px;
  border-radius: 14px;
  background: rgb(38 33 28 / 92%);
  color: #fff;
  text-align: center;
  animation: fade-in 0.15s;
}
</style>
