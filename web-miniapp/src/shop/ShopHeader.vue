<script setup lang="ts">
import { computed, ref } from 'vue'
import { t } from '@/i18n'
import BottomSheet from '@/ui/BottomSheet.vue'
import ListRow from '@/ui/ListRow.vue'
import { yuan } from '@/ui/money'
import { callShop, closedText, mode, shop } from './shop'
import { table } from './table'

const showingDetails = ref(false)

const hours = computed(() => {
  const { weekdays, everyDay, allDay } = t.value.shop
  const spans = (shop.value?.hours ?? []).map(({ days, open, close }) => {
    const when = days.length === 7 ? everyDay : days.map((day) => weekdays[day - 1]).join(t.value.comma)
    return `${when} ${open}–${close}`
  })
  return spans.length ? spans : [allDay]
})

const terms = computed(() => {
  if (!shop.value) return ''
  const words = t.value.shop
  if (mode.value === 'table') return `${t.value.table(table.value?.name ?? '')} · ${t.value.checkout.tableHint}`
  if (mode.value === 'pickup') return shop.value.address || t.value.checkout.pickupHint
  const { deliveryBands, deliveryFee, minimumOrder, freeDeliveryFrom } = shop.value
  const bandFees = deliveryBands.map((band) => band.fee)
  return [
    bandFees.length ? words.deliveryFrom(yuan(Math.min(...bandFees))) : words.delivery(yuan(deliveryFee)),
    minimumOrder && words.minimum(yuan(minimumOrder)),
    freeDeliveryFrom && words.freeFrom(yuan(freeDeliveryFrom)),
  ].filter(Boolean).join(' · ')
})
</script>

<template>
  <view v-if="shop">
    <view class="shop row" role="button" @click="showingDetails = true">
      <view class="logo mark" />
      <view class="grow">
        <view class="row">
          <view class="headline ellipsis">{{ shop.name }}</view>
          <view class="tag" :class="shop.open ? 'open' : 'tag--plain'">{{ shop.open ? t.shop.open : t.shop.resting }}</view>
        </view>
        <view class="note ellipsis">{{ terms }}</view>
      </view>
    </view>
    <view v-if="closedText" class="closed row" role="alert">
      <view class="icon icon-moon" />
      <view class="grow">{{ closedText }}</view>
    </view>
    <view v-else-if="shop.notice" class="announcement note row" role="button" @click="showingDetails = true">
      <view class="accent icon icon-megaphone" />
      <view class="grow ellipsis">{{ shop.notice }}</view>
    </view>
    <BottomSheet v-if="showingDetails" :title="shop.name" @close="showingDetails = false">
      <view v-if="shop.notice" class="soft">{{ shop.notice }}</view>
      <ListRow icon="clock" :label="t.shop.hours"><view v-for="span in hours" :key="span" class="span soft">{{ span }}</view></ListRow>
      <ListRow v-if="mode === 'delivery'" icon="bike" :label="t.modes.delivery" :value="terms" />
      <ListRow v-if="shop.address" icon="map-pin" :label="t.address.detail" :value="shop.address" />
      <ListRow v-if="shop.phone" icon="phone" :label="t.callShop" :value="shop.phone" link last @press="callShop" />
    </BottomSheet>
  </view>
</template>

<style scoped>
.shop {
  gap: 12px;
}

.logo {
  font-size: 46px;
}

.open {
  background: #e3f1e6;
  color: var(--good);
}

.announcement {
  margin-top: 10px;
}

.span {
  text-align: right;
}

.closed {
  margin-top: 10px;
  padding: 9px 12px;
  border-radius: 12px;
  background: var(--ink);
  color: #fff;
  font-size: 13px;
}
</style>
