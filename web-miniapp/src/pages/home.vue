<script setup lang="ts">
import { onLoad, onShareAppMessage, onShow } from '@dcloudio/uni-app'
import { ref } from 'vue'
import { syncCart } from '@/cart/cart'
import { t } from '@/i18n'
import { loadMenu, loadStock } from '@/menu/menu'
import MenuTab from '@/menu/MenuTab.vue'
import { tab } from '@/navigation'
import OrdersTab from '@/order/OrdersTab.vue'
import { titleBarHeight } from '@/platform'
import ProfileTab from '@/profile/ProfileTab.vue'
import { loadSales } from '@/sale/sales'
import { loadShop, shop } from '@/shop/shop'
import { sitAt } from '@/shop/table'
import AppPage from '@/ui/AppPage.vue'
import { useWhileShown } from '@/ui/usePage'

const tabs = [
  { name: 'menu', icon: 'soup' },
  { name: 'orders', icon: 'receipt-text' },
  { name: 'me', icon: 'user-round' },
] as const

const tick = ref(0)

function refresh() {
  tick.value++
  return Promise.all([loadShop(), loadMenu(), loadStock(), loadSales()])
}

// WeChat passes on what a table's mini-program code holds as `scene`.
onLoad((query) => {
  if (query?.scene) void sitAt(decodeURIComponent(String(query.scene)))
})
onShow(() => void syncCart())
useWhileShown(20, refresh)
onShareAppMessage(() => ({ title: shop.value?.name, path: '/pages/home' }))
</script>

<template>
  <AppPage :top="titleBarHeight">
    <view class="home pinned" :style="{ paddingTop: `${titleBarHeight}px` }">
      <view v-if="shop?.demo" class="demo">{{ t.demo }}</view>
      <view class="pane">
        <view :class="{ away: tab !== 'menu' }"><MenuTab @retry="refresh" /></view>
        <OrdersTab v-if="tab === 'orders'" :tick="tick" />
        <view v-if="tab === 'me'" class="profile"><ProfileTab /></view>
      </view>
      <view class="tabs" role="tablist">
        <view
          v-for="{ name, icon } in tabs"
          :key="name"
          class="tab"
          :class="{ accent: tab === name }"
          role="tab"
          :aria-selected="tab === name"
          @click="tab = name"
        >
          <view class="sign icon" :class="`icon-${icon}`" />
          {{ t.tabs[name] }}
        </view>
      </view>
    </view>
  </AppPage>
</template>

<style scoped>
.home {
  top: 0;
  bottom: 0;
  display: flex;
  flex-direction: column;
  background: linear-gradient(#fde3d3, var(--paper) 190px);
}

.demo {
  padding: 3px;
  background: rgb(232 84 47 / 12%);
  color: var(--accent-deep);
  font-size: 11px;
  text-align: center;
}

.pane {
  position: relative;
  flex: 1;
}

/* Hidden but laid out, so the menu keeps its scroll position. */
.away {
  height: 0;
  visibility: hidden;
}

.profile {
  padding-top: 16px;
}

.tabs {
  display: flex;
  padding-bottom: var(--safe-bottom);
  border-top: 1px solid var(--line);
  background: var(--card);
  color: var(--ink-faint);
}

.tab {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  gap: 1px;
  padding: 7px 0 5px;
  font-size: 11px;
}

.sign {
  font-size: 22px;
}
</style>
