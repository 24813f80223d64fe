<script setup lang="ts">
import { ref, watch } from 'vue'
import { t } from '@/i18n'
import AppButton from '@/ui/AppButton.vue'
import BottomSheet from '@/ui/BottomSheet.vue'
import NoticeLine from '@/ui/NoticeLine.vue'

const props = defineProps<{ picture: string; refusal: string; busy: boolean }>()
const emit = defineEmits<{ answer: [text: string]; another: []; close: [] }>()
const text = ref('')

watch(() => props.picture, () => (text.value = ''))

function answer() {
  if (text.value.trim()) emit('answer', text.value)
}
</script>

<template>
  <BottomSheet :title="t.sale.puzzle" @close="emit('close')">
    <view class="stack">
      <view class="row" role="button" @click="emit('another')">
        <image class="puzzle grow" :src="picture" mode="aspectFit" />
        <view class="note accent">{{ t.sale.another }}</view>
      </view>
      <input v-model="text" class="field" type="number" focus :cursor-spacing="90" :placeholder="t.sale.answer" placeholder-class="placeholder" @confirm="answer" />
      <NoticeLine v-if="refusal" :text="refusal" />
      <AppButton :busy="busy" :disabled="!text" @press="answer">{{ t.sale.confirm }}</AppButton>
    </view>
  </BottomSheet>
</template>

<style scoped>
.puzzle {
  height: 80px;
}
</style>
