<script setup lang="ts">
import type { Mode } from '@/api/types'
import { t } from '@/i18n'
import { open } from '@/navigation'
import { shop } from '@/shop/shop'
import { table } from '@/shop/table'
import { chosenAddress } from './addresses'
import AddressText from './AddressText.vue'

/** Where an order ends up: the chosen address, the shop's counter or a table. */
defineProps<{ mode: Mode }>()

function chooseAddress() {
  open(chosenAddress.value ? 'addresses' : 'address', 'choose=1')
}
</script>

<template>
  <view v-if="mode === 'delivery'" class="place row" role="button" @click="chooseAddress">
    <view class="sign icon icon-map-pin" />
    <view class="grow">
      <AddressText v-if="chosenAddress" :address="chosenAddress" />
      <view v-else class="title accent">{{ t.address.add }}</view>
    </view>
    <view class="note icon icon-chevron-right" />
  </view>
  <view v-else class="place row">
    <view class="sign icon" :class="mode === 'table' ? 'icon-armchair' : 'icon-store'" />
    <view class="grow">
      <view class="title">{{ mode === 'table' ? t.table(table?.name ?? '') : shop?.name }}</view>
      <view class="note">{{ mode === 'table' ? t.checkout.tableHint : shop?.address || t.checkout.pickupHint }}</view>
    </view>
  </view>
</template>

<style scoped>
.place {
  gap: 12px;
  min-height: 76px;
  padding: 14px 0;
}

.sign {
  color: var(--accent);
  font-size: 22px;
}

.icon-chevron-right {
  margin-right: -4px;
  font-size: 16px;
}
</style>
