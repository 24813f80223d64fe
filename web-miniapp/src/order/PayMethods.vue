<script setup lang="ts">
import { t } from '@/i18n'
import { shop } from '@/shop/shop'
import NoticeLine from '@/ui/NoticeLine.vue'
import { PayMethod } from './pay'

defineProps<{ methods: PayMethod[]; chosen?: PayMethod }>()
defineEmits<{ choose: [method: PayMethod] }>()

function nameOf(method: PayMethod): string {
  if (method === PayMethod.onHandover) return t.value.pay.onHandover
  return shop.value?.demo ? t.value.pay.demo : t.value.pay.weChat
}
</script>

<template>
  <view v-if="methods.length" class="card card--list" role="radiogroup">
    <view v-for="method in methods" :key="method" class="method row" role="radio" :aria-checked="method === chosen" @click="$emit('choose', method)">
      <view class="sign icon" :class="method === PayMethod.online ? 'icon-wallet' : 'icon-banknote'" />
      <view class="grow">{{ nameOf(method) }}</view>
      <view class="tick" :class="{ 'tick--on': method === chosen }"><view class="icon icon-check" /></view>
    </view>
  </view>
  <NoticeLine v-else :text="t.pay.none" />
</template>

<style scoped>
.method {
  gap: 10px;
  height: 50px;
}

.sign {
  color: var(--ink-soft);
  font-size: 19px;
}
</style>
