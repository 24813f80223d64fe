<script setup lang="ts">
import { digits } from './money'

withDefaults(defineProps<{ amount: number; size?: number }>(), { size: 16 })
</script>

<template>
  <view class="money figures" :style="{ fontSize: `${size}px` }"><text class="sign">¥</text>{{ digits(amount) }}</view>
</template>

<style scoped>
.money {
  flex: none;
  font-weight: 700;
  line-height: 1.2;
  white-space: nowrap;
}

.sign {
  margin-right: 1px;
  font-size: 0.72em;
}
</style>
