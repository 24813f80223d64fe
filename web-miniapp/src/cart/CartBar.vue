<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/i18n'
import { open } from '@/navigation'
import { closedText, mode, shop } from '@/shop/shop'
import AppButton from '@/ui/AppButton.vue'
import { useAction } from '@/ui/feedback'
import { sum, yuan } from '@/ui/money'
import MoneyText from '@/ui/MoneyText.vue'
import { cartCount, cartTotal, syncCart } from './cart'

defineEmits<{ show: [] }>()
const { busy, run } = useAction()
const shortBy = computed(() => (mode.value === 'delivery' ? sum([shop.value?.minimumOrder ?? 0, -cartTotal.value]) : 0))
const canBook = computed(() => shop.value?.orderAhead && mode.value !== 'table')
const label = computed(() => {
  if (shortBy.value > 0) return t.value.cart.shortBy(yuan(shortBy.value))
  if (!closedText.value) return t.value.cart.checkout
  return canBook.value ? t.value.cart.orderAhead : t.value.shop.resting
})

async function checkOut() {
  await syncCart()
  open('checkout')
}
</script>

<template>
  <view class="bar row">
    <view class="summary row grow" role="button" :aria-label="t.cart.title" @click="$emit('show')">
      <view class="bag">
        <view class="icon icon-shopping-bag" />
        <view class="count badge">{{ cartCount }}</view>
      </view>
      <view class="grow">
        <MoneyText :amount="cartTotal" :size="20" />
        <view v-if="mode !== 'table'" class="fees ellipsis">{{ t.cart.beforeFees }}</view>
      </view>
    </view>
    <AppButton :disabled="shortBy > 0 || (!shop?.open && !canBook)" :busy="busy" @press="run(checkOut)">{{ label }}</AppButton>
  </view>
</template>

<style scoped>
.bar {
  height: 56px;
  padding: 0 5px 0 18px;
  border-radius: 28px;
  background: var(--ink);
  box-shadow: 0 6px 20px rgb(38 33 28 / 25%);
  color: #fff;
}

.summary {
  gap: 18px;
  height: 100%;
}

.bag {
  position: relative;
  font-size: 26px;
}

.count {
  top: -6px;
  right: -10px;
}

.fees {
  color: #b5ab9d;
  font-size: 10px;
}
</style>
