<script setup lang="ts">
import type { Address } from '@/api/types'
import { t } from '@/i18n'
import { regionText } from './addresses'

defineProps<{ address: Address }>()
</script>

<template>
  <view>
    <view class="note row">
      <view v-if="address.isDefault" class="tag">{{ t.address.default }}</view>
      <view v-if="t.address.labels[address.label]" class="tag tag--plain">{{ t.address.labels[address.label] }}</view>
      <view class="grow ellipsis">{{ regionText(address) }}</view>
    </view>
    <view class="detail title">{{ address.detail }}</view>
    <view class="soft">{{ address.consignee }} · {{ address.phone }}</view>
  </view>
</template>

<style scoped>
.detail {
  margin: 3px 0 1px;
}
</style>
