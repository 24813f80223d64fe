<script setup lang="ts">
import { onHide } from '@dcloudio/uni-app'
import { computed, ref } from 'vue'
import { cartCount } from '@/cart/cart'
import CartBar from '@/cart/CartBar.vue'
import CartSheet from '@/cart/CartSheet.vue'
import { t } from '@/i18n'
import ModeSwitch from '@/shop/ModeSwitch.vue'
import { mode, modes, shop, shopFailure } from '@/shop/shop'
import ShopHeader from '@/shop/ShopHeader.vue'
import EmptyState from '@/ui/EmptyState.vue'
import LoadState from '@/ui/LoadState.vue'
import ItemRow from './ItemRow.vue'
import ItemSheet from './ItemSheet.vue'
import { items, menu, menuFailure, sections } from './menu'
import MenuList from './MenuList.vue'
import { search } from './search'

defineEmits<{ retry: [] }>()

const loaded = computed(() => Boolean(shop.value && menu.value))
const searchText = ref('')
const found = computed(() => (searchText.value.trim() ? search(items.value, searchText.value) : undefined))
const shownId = ref<number>()
const shownItem = computed(() => items.value.find((item) => item.id === shownId.value))
const showingCart = ref(false)

onHide(() => (showingCart.value = false))
</script>

<template>
  <view v-if="loaded" class="menu">
    <view class="top stack">
      <ShopHeader />
      <view class="row">
        <view class="search row grow">
          <view class="icon icon-search" />
          <input v-model="searchText" class="words grow" confirm-type="search" :placeholder="t.menu.search" placeholder-class="placeholder" />
          <view v-if="searchText" class="icon-button" role="button" :aria-label="t.menu.clearSearch" @click="searchText = ''">
            <view class="icon icon-x" />
          </view>
        </view>
        <ModeSwitch v-if="modes.length" :modes="modes" :chosen="mode" @choose="mode = $event" />
      </view>
    </view>
    <view class="main">
      <scroll-view v-if="found" class="results" scroll-y>
        <view class="found">
          <ItemRow v-for="item in found" :key="item.id" :item="item" @show="shownId = item.id" />
          <EmptyState v-if="!found.length" icon="search" :text="t.menu.noMatch" />
        </view>
      </scroll-view>
      <MenuList v-else-if="sections.length" @show="shownId = $event" />
      <EmptyState v-else icon="soup" :text="t.menu.empty" />
      <view v-if="cartCount && !showingCart" class="cart"><CartBar @show="showingCart = true" /></view>
    </view>
    <ItemSheet v-if="shownItem" :item="shownItem" @close="shownId = undefined" />
    <CartSheet v-if="showingCart" @close="showingCart = false" />
  </view>
  <LoadState v-else :failure="shopFailure ?? menuFailure" @retry="$emit('retry')" />
</template>

<style scoped>
.menu {
  position: absolute;
  display: flex;
  flex-direction: column;
  width: 100%;
  height: 100%;
}

.top {
  gap: 10px;
  padding: 12px 14px 10px;
}

.search {
  gap: 6px;
  height: 37px;
  padding-left: 12px;
  border-radius: 19px;
  background: var(--card);
  color: var(--ink-faint);
  font-size: 15px;
}

.words {
  height: 100%;
  color: var(--ink);
  font-size: 14px;
}

.main {
  position: relative;
  flex: 1;
}

.results {
  position: absolute;
  height: 100%;
  background: var(--card);
}

.found {
  padding: 6px 2px 80px;
}

.cart {
  position: absolute;
  right: 12px;
  bottom: 10px;
  left: 12px;
  z-index: 2;
  animation: fade-in 0.2s;
}
</style>
