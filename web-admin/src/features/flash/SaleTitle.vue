<script setup lang="ts">
import { computed } from 'vue'
import type { Sale } from '@/api/types'
import { useShop } from '@/features/shop/useShop'
import FoodPicture from '@/ui/FoodPicture.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { standingOf } from './sale'

const props = defineProps<{ sale: Sale }>()
const shop = useShop()
const standing = computed(() => standingOf(props.sale))
</script>

<template>
  <div class="title row">
    <FoodPicture :src="sale.image" :size="52" />
    <div>
      <p class="row wrap"><strong>{{ sale.name }}</strong><ToneTag :tone="standing.tone">{{ standing.label }}</ToneTag></p>
      <p class="faint small">{{ shop.short(sale.beginTime) }} – {{ shop.short(sale.endTime) }}</p>
    </div>
  </div>
</template>

<style scoped>
.title {
  gap: 12px;
}
</style>
