<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/i18n'
import { open } from '@/navigation'
import DishPicture from '@/ui/DishPicture.vue'
import { yuan } from '@/ui/money'
import MoneyText from '@/ui/MoneyText.vue'
import { clockOf, phaseOf, sales } from './sales'

const current = computed(() => (sales.value ?? []).filter((sale) => phaseOf(sale) !== 'ended').map((sale) => ({ ...sale, clock: clockOf(sale) })))
</script>

<template>
  <scroll-view v-if="current.length" scroll-x>
    <view class="banners">
      <view v-for="sale in current" :key="sale.id" class="slide" :class="{ several: current.length > 1 }">
        <view class="banner row" role="button" @click="open('sale', `id=${sale.id}`)">
          <view class="grow">
            <view class="kind row"><view class="icon icon-zap" />{{ t.sale.title }}</view>
            <view class="title ellipsis">{{ sale.name }}</view>
            <view class="prices">
              <MoneyText :amount="sale.price" :size="22" />
              <view class="before">{{ yuan(sale.originalPrice) }}</view>
            </view>
            <view class="clock figures">{{ sale.clock.label }} {{ sale.clock.digits }}</view>
          </view>
          <DishPicture :src="sale.image" :size="82" />
        </view>
      </view>
    </view>
  </scroll-view>
</template>

<style scoped>
.banners {
  display: flex;
  padding: 12px 0 0 12px;
}

.slide {
  flex: 0 0 100%;
  min-width: 0;
  padding-right: 12px;
}

.several {
  flex-basis: 90%;
}

.banner {
  padding: 10px 12px;
  border-radius: 14px;
  background: linear-gradient(115deg, #de4420, #f5854a);
  color: #fff;
}

.kind {
  gap: 3px;
  font-size: 11px;
  font-weight: 600;
}

.prices {
  display: flex;
  align-items: baseline;
  gap: 6px;
}

.before {
  font-size: 12px;
  opacity: 0.85;
  text-decoration: line-through;
}

.clock {
  font-size: 11px;
}
</style>
