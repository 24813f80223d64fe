<script setup lang="ts">
import { computed } from 'vue'
import type { Sale } from '@/api/types'
import { t } from '@/i18n'
import DishPicture from '@/ui/DishPicture.vue'
import { yuan } from '@/ui/money'
import MoneyText from '@/ui/MoneyText.vue'
import { clockOf } from './sales'

const props = defineProps<{ sale: Sale }>()
const clock = computed(() => clockOf(props.sale))
</script>

<template>
  <view class="hero">
    <view class="stage"><DishPicture :src="sale.image" /></view>
    <view class="offer row">
      <MoneyText :amount="sale.price" :size="34" />
      <view class="before grow">{{ yuan(sale.originalPrice) }}</view>
      <view class="clock" role="timer">
        <view>{{ clock.label }}</view>
        <view v-if="clock.digits" class="digits row">
          <view v-for="(part, index) in clock.digits.split(':')" :key="index" class="digit figures">{{ part }}</view>
        </view>
      </view>
    </view>
    <view class="about">
      <view class="headline">{{ sale.name }}</view>
      <view class="supply row">
        <view class="gauge grow"><view class="level" :style="{ width: `${(100 * sale.remaining) / sale.stock}%` }" /></view>
        <view class="note">{{ t.sale.remaining(sale.remaining, sale.stock) }}</view>
      </view>
    </view>
  </view>
</template>

<style scoped>
.hero {
  overflow: hidden;
  border-radius: 16px;
  background: var(--card);
}

.stage {
  position: relative;
  padding-top: 92%;
}

.offer {
  min-height: 66px;
  padding: 8px 16px;
  background: linear-gradient(115deg, #de4420, #f5854a);
  color: #fff;
}

.before {
  margin-top: 10px;
  opacity: 0.85;
  text-decoration: line-through;
}

.clock {
  font-size: 12px;
  font-weight: 500;
  text-align: right;
}

.digits {
  gap: 4px;
  margin-top: 2px;
}

.digit {
  min-width: 28px;
  padding: 1px 4px;
  border-radius: 6px;
  background: #fff;
  color: var(--accent-deep);
  font-size: 16px;
  font-weight: 700;
  text-align: center;
}

.about {
  padding: 14px 16px 16px;
}

.supply {
  gap: 12px;
  margin-top: 8px;
}

.gauge {
  height: 8px;
  overflow: hidden;
  border-radius: 4px;
  background: var(--accent-wash);
}

.level {
  height: 100%;
  border-radius: 4px;
  background: var(--accent);
  transition: width 0.4s;
}
</style>
