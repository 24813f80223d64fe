<script setup lang="ts">
import { computed, ref } from 'vue'
import { t } from '@/i18n'
import type { Region } from './regions'
// #ifdef H5
import RegionSheet from './RegionSheet.vue'
// #endif

/** WeChat has a region picker of its own; only the web app needs the list of regions. */
const props = defineProps<{ regions: Region[] }>()
const emit = defineEmits<{ pick: [regions: Region[]] }>()
const names = computed(() => props.regions.map((region) => region.name))
const text = computed(() => [...new Set(names.value)].join(' '))
const picking = ref(false)

function pick(regions: Region[]) {
  picking.value = false
  emit('pick', regions)
}

function pickInWeChat({ detail }: { detail: { value: string[]; code: string[] } }) {
  pick(detail.value.map((name, level) => ({ name, code: detail.code[level] ?? '' })))
}
</script>

<template>
  <view>
    <!-- #ifdef MP-WEIXIN -->
    <picker mode="region" :value="names" @change="pickInWeChat">
      <view class="chosen" :class="{ placeholder: !text }">{{ text || t.address.regionHint }}</view>
    </picker>
    <!-- #endif -->
    <!-- #ifdef H5 -->
    <view class="chosen" :class="{ placeholder: !text }" role="button" @click="picking = true">{{ text || t.address.regionHint }}</view>
    <RegionSheet v-if="picking" @pick="pick" @close="picking = false" />
    <!-- #endif -->
  </view>
</template>

<style scoped>
.chosen {
  padding: 7px 0;
  font-size: 15px;
}
</style>
