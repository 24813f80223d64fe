<script setup lang="ts">
import { t } from '@/i18n'
import { readyOrder } from './readyNotice'
import { calledNumber, stageOf } from './status'
</script>

<template>
  <view v-if="readyOrder" class="ready row" role="alert" @click="readyOrder = undefined">
    <view class="bell icon icon-bell-ring" />
    <view class="grow">
      <view class="title">{{ t.order.isReady(calledNumber(readyOrder)) }}</view>
      <view>{{ t.order.stages[stageOf(readyOrder.status, readyOrder.mode)].hint }}</view>
    </view>
    <view class="icon icon-x" role="button" :aria-label="t.close" />
  </view>
</template>

<style scoped>
.ready {
  gap: 12px;
  margin: 8px 12px;
  padding: 14px 16px;
  border-radius: 16px;
  background: var(--good);
  box-shadow: 0 8px 24px rgb(38 33 28 / 25%);
  color: #fff;
  animation: fade-in 0.25s;
}

.bell {
  font-size: 26px;
}
</style>
