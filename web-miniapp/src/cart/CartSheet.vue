<script setup lang="ts">
import { watch } from 'vue'
import { say, t } from '@/i18n'
import AppButton from '@/ui/AppButton.vue'
import BottomSheet from '@/ui/BottomSheet.vue'
import CountStepper from '@/ui/CountStepper.vue'
import { useAction } from '@/ui/feedback'
import MoneyText from '@/ui/MoneyText.vue'
import { cartCount, cartLines, changeCart, clearCart, countOfLine, removeLine } from './cart'
import CartBar from './CartBar.vue'
import LineRow from './LineRow.vue'

const emit = defineEmits<{ close: [] }>()
const { run } = useAction()
watch(cartCount, (count) => count || emit('close'))
</script>

<template>
  <BottomSheet :title="t.cart.title" @close="emit('close')">
    <template #head>
      <view class="row">
        <view class="title grow">{{ t.cart.title }}</view>
        <view class="clear note row" role="button" @click="run(clearCart)"><view class="icon icon-trash-2" />{{ t.cart.clear }}</view>
      </view>
    </template>
    <LineRow v-for="line in cartLines" :key="line.id" :name="line.name" :image="line.image" :flavor="line.dishFlavor" :faded="Boolean(line.problem)">
      <view v-if="line.problem" class="note accent">{{ say(line.problem) }}</view>
      <MoneyText v-else :amount="line.amount" :size="15" />
      <template #end>
        <AppButton v-if="line.problem" small kind="quiet" @press="run(() => removeLine(line))">{{ t.cart.remove }}</AppButton>
        <CountStepper v-else :count="countOfLine(line)" :name="line.name" @step="changeCart(line, $event)" />
      </template>
    </LineRow>
    <template #foot>
      <view class="foot"><CartBar @show="emit('close')" /></view>
    </template>
  </BottomSheet>
</template>

<style scoped>
.clear {
  gap: 4px;
  padding: 4px 10px;
}

.foot {
  padding: 0 12px 12px;
}
</style>
