<script setup lang="ts">
import { t } from '@/i18n'

defineProps<{ title: string }>()
defineEmits<{ close: [] }>()
</script>

<template>
  <view class="layer pinned">
    <view class="shade" @click="$emit('close')" @touchmove.stop.prevent />
    <view class="sheet" role="dialog" :aria-label="title">
      <view class="head row">
        <view class="grow">
          <slot name="head">
            <view class="title">{{ title }}</view>
          </slot>
        </view>
        <view class="close icon-button" role="button" :aria-label="t.close" @click="$emit('close')">
          <view class="icon icon-x" />
        </view>
      </view>
      <scroll-view class="body" scroll-y>
        <view class="content"><slot /></view>
      </scroll-view>
      <slot name="foot" />
    </view>
  </view>
</template>

<style scoped>
.layer {
  top: 0;
  bottom: 0;
  z-index: 998;
  overflow: hidden;
}

.shade {
  height: 100%;
  background: rgb(38 33 28 / 50%);
  animation: fade-in 0.2s;
}

.sheet {
  position: absolute;
  right: 0;
  bottom: 0;
  left: 0;
  padding-bottom: var(--safe-bottom);
  border-radius: 22px 22px 0 0;
  background: var(--card);
  animation: rise 0.26s cubic-bezier(0.2, 0.8, 0.2, 1);
}

.head {
  align-items: flex-start;
  gap: 0;
  padding: 18px 8px 10px 18px;
}

.close {
  margin-top: -8px;
}

.body {
  max-height: calc(88vh - 230px);
}

.content {
  padding: 4px 18px 18px;
}
</style>
