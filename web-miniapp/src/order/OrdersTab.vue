<script setup lang="ts">
import { watch } from 'vue'
import { t } from '@/i18n'
import { tab } from '@/navigation'
import { onPush, PushType } from '@/push'
import { token } from '@/session/session'
import EmptyState from '@/ui/EmptyState.vue'
import LoadState from '@/ui/LoadState.vue'
import OrderCard from './OrderCard.vue'
import { useHistory } from './useHistory'

/** The page raises `tick` when it comes into view, and now and then while it stays. */
const props = defineProps<{ tick: number }>()
const { orders, hasMore, failure, refresh, loadMore } = useHistory()

watch([() => props.tick, token], () => refresh(), { immediate: true })
onPush(PushType.orderChanged, ({ orderId }) => refresh(orderId))
</script>

<template>
  <scroll-view class="orders" scroll-y :lower-threshold="300" @scrolltolower="loadMore">
    <view class="heading headline">{{ t.order.history }}</view>
    <LoadState v-if="!orders" :failure="failure" @retry="refresh()" />
    <EmptyState v-else-if="!orders.length" icon="receipt-text" :text="t.order.none" :action="t.toMenu" @act="tab = 'menu'" />
    <view v-else class="cards stack">
      <LoadState v-if="failure" stale :failure="failure" @retry="refresh()" />
      <OrderCard v-for="order in orders" :key="order.id" :order="order" />
      <view v-if="hasMore" class="end note" role="button" @click="loadMore">{{ t.order.more }}</view>
      <view v-else class="end note">{{ t.order.noMore }}</view>
    </view>
  </scroll-view>
</template>

<style scoped>
.orders {
  position: absolute;
  height: 100%;
}

.heading {
  padding: 18px 18px 6px;
}

.end {
  padding: 8px;
  text-align: center;
}
</style>
