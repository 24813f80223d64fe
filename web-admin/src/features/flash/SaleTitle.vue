<script setup lang="ts">
import { computed } from 'vue'
import type { Sale } from '@/api/types'
import { useShop } from '@/features/shop/useShop'
import FoodPicture from '@/ui/FoodPicture.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { phases } from './messages'
import { phaseOf, phaseTones } from './sale'

const props = defineProps<{ sale: Sale }>()
const shop = useShop()
const phase = computed(() => phaseOf(props.sale, shop.now))
</script>

<template>
  <div class="title row">
    <FoodPicture :src="sale.image" :size="52" />
    <div>
      <p class="row wrap"><strong>{{ sale.name }}</strong><ToneTag :tone="phaseTones[phase]">{{ phases[phase] }}</ToneTag></p>
      <p class="faint small">{{ shop.short(sale.beginTime) }} – {{ shop.short(sale.endTime) }}</p>
    </div>
  </div>
</template>

<style scoped>
.title {
  gap: 12px;
}
</style>
