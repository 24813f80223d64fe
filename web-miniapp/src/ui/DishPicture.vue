<script setup lang="ts">
import { ref } from 'vue'
import { pictureUrl } from '@/platform'

/** A square of `size` pixels, or without one, all of its positioned parent. */
defineProps<{ src: string; size?: number }>()
const broken = ref('')
</script>

<template>
  <view class="frame" :class="{ filling: !size }" :style="{ fontSize: `${size ?? 200}px` }">
    <image v-if="src && src !== broken" class="picture" :src="pictureUrl(src)" mode="aspectFill" lazy-load @error="broken = src" />
    <view v-else class="blank icon icon-soup" />
  </view>
</template>

<style scoped>
.frame {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: center;
  width: 1em;
  height: 1em;
  overflow: hidden;
  border-radius: 0.13em;
  background: var(--well);
}

.filling {
  position: absolute;
  top: 0;
  width: 100%;
  height: 100%;
  border-radius: 0;
}

.picture {
  width: 100%;
  height: 100%;
}

.blank {
  color: #d6cdc0;
  font-size: 0.42em;
}
</style>
