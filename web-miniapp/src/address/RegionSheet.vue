<script setup lang="ts">
import { ref } from 'vue'
import { offline } from '@/api/http'
import { t } from '@/i18n'
import BottomSheet from '@/ui/BottomSheet.vue'
import LoadState from '@/ui/LoadState.vue'
import { useLoad } from '@/ui/useLoad'
import type { Region } from './regions'

const emit = defineEmits<{ pick: [regions: Region[]]; close: [] }>()
const chosen = ref<Region[]>([])
const { data: choices, failure, load } = useLoad(async () => {
  // The list is large, so it is fetched on first use.
  const { regionsAfter } = await import('./regions').catch(offline)
  return regionsAfter(chosen.value)
})

async function choose(regions: Region[]) {
  chosen.value = regions
  await load()
  if (choices.value?.length === 0) emit('pick', regions)
}

void load()
</script>

<template>
  <BottomSheet :title="t.address.region" @close="emit('close')">
    <view class="steps stack">
      <view v-if="chosen.length" class="chips">
        <view v-for="(region, level) in chosen" :key="level" class="chip chip--on" role="button" @click="choose(chosen.slice(0, level))">
          {{ region.name }}
        </view>
      </view>
      <view v-if="choices" class="grid">
        <view v-for="region in choices" :key="region.code" class="place chip" role="button" @click="choose([...chosen, region])">
          {{ region.name }}
        </view>
      </view>
      <LoadState v-else :failure="failure" @retry="load" />
    </view>
  </BottomSheet>
</template>

<style scoped>
.steps {
  min-height: 52vh;
}

.grid {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 8px;
}

.place {
  display: flex;
  align-items: center;
  justify-content: center;
  padding: 9px 4px;
}
</style>
