<script setup lang="ts">
import { BellRing, VolumeX, WifiOff } from '@lucide/vue'
import { RouterLink } from 'vue-router'
import PrinterWarning from '@/features/printing/PrinterWarning.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import { soundBlocked, wakeSound } from './bell'
import { t } from './messages'
import { useLiveOrders } from './useLiveOrders'
import { useRinging } from './useRinging'

const live = useLiveOrders()
const { ringing, hush } = useRinging()
live.follow()
</script>

<template>
  <div class="banners">
    <NoticeBar v-if="live.link === 'offline' || live.board.failure" tone="bad" class="down" :icon="WifiOff">{{ t.down }}</NoticeBar>
    <PrinterWarning />
    <NoticeBar v-if="soundBlocked" tone="warn" :icon="VolumeX">
      {{ t.soundBlocked }}
      <template #action>
        <button type="button" @click="wakeSound">{{ t.enableSound }}</button>
      </template>
    </NoticeBar>
    <NoticeBar v-else-if="ringing" tone="accent" class="ringing" :icon="BellRing">
      <RouterLink to="/board">{{ t.ringing(live.waiting.length) }}</RouterLink>
      <template #action>
        <button type="button" @click="hush">{{ t.hush }}</button>
      </template>
    </NoticeBar>
  </div>
</template>

<style scoped>
/* They float, so that one coming or going never moves a button from under a finger. */
.banners {
  display: grid;
  gap: 8px;
}

.banners > * {
  border: 1px solid color-mix(in srgb, currentcolor 25%, transparent);
  box-shadow: var(--shadow-lifted);
}

.down {
  background: var(--bad);
  color: #fff;
}

.ringing :deep(svg) {
  animation: swing 2.5s infinite;
  transform-origin: top;
}

@keyframes swing {
  5%, 15% {
    rotate: 14deg;
  }

  10%, 20% {
    rotate: -14deg;
  }

  25% {
    rotate: 0deg;
  }
}
</style>
