<script setup lang="ts">
import { computed } from 'vue'
import { changeCart, countOfItems, selectionOf } from '@/cart/cart'
import { t } from '@/i18n'
import CountStepper from '@/ui/CountStepper.vue'
import DishPicture from '@/ui/DishPicture.vue'
import MoneyText from '@/ui/MoneyText.vue'
import { portionsLeft, type Item } from './menu'

const props = defineProps<{ item: Item }>()
defineEmits<{ show: [] }>()

const fewPortions = 10
const left = computed(() => portionsLeft(props.item.id))
const count = computed(() => countOfItems([props.item.id]))
const hasOptions = computed(() => 'optionGroups' in props.item && props.item.optionGroups.length > 0)
</script>

<template>
  <view class="item" role="listitem" @click="$emit('show')">
    <view :class="{ gone: !left }"><DishPicture :src="item.image" :size="92" /></view>
    <view class="text grow">
      <view class="name" :class="{ gone: !left }">{{ item.name }}</view>
      <view class="about note">{{ item.description }}</view>
      <view v-if="left > 0 && left <= fewPortions" class="row"><view class="tag">{{ t.menu.left(left) }}</view></view>
      <view class="buy row">
        <view class="grow" :class="{ gone: !left }"><MoneyText :amount="item.price" :size="18" /></view>
        <view v-if="!left" class="pill sold-out">{{ t.menu.soldOut }}</view>
        <view v-else-if="hasOptions" class="pill" role="button">
          {{ t.menu.choose }}
          <view v-if="count" class="count badge" role="status">{{ count }}</view>
        </view>
        <CountStepper v-else :count="count" :name="item.name" :full="count >= left" @step="changeCart(selectionOf(item), $event)" />
      </view>
    </view>
  </view>
</template>

<style scoped>
.item {
  display: flex;
  gap: 10px;
  padding: 9px 14px 9px 12px;
}

.text {
  display: flex;
  flex-direction: column;
  gap: 2px;
}

.name {
  font-size: 15px;
  font-weight: 600;
  line-height: 1.35;
}

.about {
  display: -webkit-box;
  overflow: hidden;
  line-height: 1.35;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}

.buy {
  height: 28px;
  margin-top: auto;
}

.pill {
  position: relative;
  flex: none;
  padding: 0 11px;
  border-radius: 13px;
  background: var(--accent);
  color: #fff;
  font-size: 12px;
  font-weight: 500;
  line-height: 26px;
}

.sold-out {
  background: var(--well);
  color: var(--ink-faint);
}

.count {
  top: -9px;
  right: -5px;
  background: var(--ink);
}

.gone {
  opacity: 0.45;
}
</style>
