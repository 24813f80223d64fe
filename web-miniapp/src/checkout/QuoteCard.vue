<script setup lang="ts">
import type { CartLine, Quote } from '@/api/types'
import LineRow from '@/cart/LineRow.vue'
import { say, t } from '@/i18n'
import FeeRows from '@/order/FeeRows.vue'
import { mode, shop } from '@/shop/shop'
import AppButton from '@/ui/AppButton.vue'
import { yuan } from '@/ui/money'
import MoneyText from '@/ui/MoneyText.vue'

defineProps<{ quote: Quote }>()
defineEmits<{ remove: [line: CartLine] }>()
</script>

<template>
  <view class="card">
    <view class="title">{{ shop?.name }}</view>
    <LineRow v-for="line in quote.lines" :key="line.id" :name="line.name" :image="line.image" :flavor="line.dishFlavor" :faded="Boolean(line.problem)">
      <view v-if="line.problem" class="note accent">{{ say(line.problem) }}</view>
      <view v-else class="note row">
        ×{{ line.number }}
        <view v-if="line.previousAmount" class="tag">{{ t.checkout.repriced(yuan(line.previousAmount), yuan(line.amount)) }}</view>
      </view>
      <template #end>
        <AppButton v-if="line.problem" small kind="outline" @press="$emit('remove', line)">{{ t.cart.remove }}</AppButton>
        <MoneyText v-else :amount="line.amount * line.number" :size="15" />
      </template>
    </LineRow>
    <FeeRows :packing="quote.packAmount" :delivery="mode === 'delivery' ? quote.deliveryFee : undefined" :total="quote.amount" />
  </view>
</template>
