<script setup lang="ts">
import { t } from '@/i18n'
import { yuan } from '@/ui/money'
import MoneyText from '@/ui/MoneyText.vue'

/** The server's figures for what an order costs beyond its lines. */
defineProps<{ packing: number; delivery?: number; total: number }>()
</script>

<template>
  <view class="fees stack">
    <view v-if="packing" class="row soft"><view class="grow">{{ t.checkout.packing }}</view>{{ yuan(packing) }}</view>
    <view v-if="delivery !== undefined" class="row soft">
      <view class="grow">{{ t.checkout.deliveryFee }}</view>
      {{ delivery ? yuan(delivery) : t.checkout.free }}
    </view>
    <view class="total row"><view class="grow">{{ t.checkout.total }}</view><MoneyText :amount="total" :size="20" /></view>
  </view>
</template>

<style scoped>
.fees {
  gap: 8px;
  padding-top: 8px;
}

.total {
  margin-top: 4px;
  padding-top: 12px;
  border-top: 1px dashed #ddd4c7;
}
</style>
