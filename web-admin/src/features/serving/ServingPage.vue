<script setup lang="ts">
import { Maximize, WifiOff } from '@lucide/vue'
import { useFullscreen, useTimeoutPoll } from '@vueuse/core'
import { computed } from 'vue'
import { api, unwrap } from '@/api/client'
import { useShop } from '@/features/shop/useShop'
import { defineMessages } from '@/i18n/locale'
import BrandMark from '@/ui/BrandMark.vue'
import { useLoad } from '@/ui/useLoad'
import { useScreenAwake } from '@/ui/useScreenAwake'

const t = defineMessages({
  ready: ['请取餐', 'Ready'],
  preparing: ['制作中', 'Preparing'],
  fullscreen: ['全屏', 'Full screen'],
  stale: ['连接已断开，号码可能不是最新的', 'Offline: these numbers may be out of date'],
})

const shop = useShop()
const numbers = useLoad(() => unwrap(api.GET('/user/shop/serving')))
useTimeoutPoll(() => numbers.reload(), 2000)
useScreenAwake()
const { isFullscreen, isSupported, enter } = useFullscreen()

const columns = computed(() => (['ready', 'preparing'] as const).map((key) => ({ key, numbers: numbers.data?.[key] ?? [] })))
</script>

<template>
  <div class="serving">
    <header class="row">
      <BrandMark :size="44" />
      <h1 class="grow">{{ shop.info?.name }}</h1>
      <p v-if="numbers.failure" class="stale row" role="alert"><WifiOff /> {{ t.stale }}</p>
      <time>{{ shop.info && shop.now.slice(11, 16) }}</time>
      <button v-if="isSupported && !isFullscreen" type="button" class="row" :aria-label="t.fullscreen" @click="enter"><Maximize /></button>
    </header>
    <section v-for="column in columns" :key="column.key" :class="column.key" :aria-label="t[column.key]">
      <h2>{{ t[column.key] }}</h2>
      <!-- The more numbers there are, the smaller they get, so that all of them fit. -->
      <ul :style="{ '--across': Math.max(3, Math.ceil(Math.sqrt(column.numbers.length))) }" aria-live="polite">
        <li v-for="number in column.numbers" :key="number">{{ number }}</li>
      </ul>
    </section>
  </div>
</template>

<style scoped>
.serving {
  display: grid;
  grid-template: auto minmax(0, 1fr) / 2fr 1fr;
  gap: 2.4vmin;
  height: 100dvh;
  padding: 3vmin;
  background: var(--ink);
  color: #fff;
}

header {
  grid-column: 1 / -1;
  gap: 2vmin;
  font-size: max(18px, 4vmin);
}

h1 {
  font-size: 1em;
}

.stale {
  color: #f3b63f;
  font-size: 0.6em;
}

header button {
  color: #a99d8d;
}

section {
  display: flex;
  flex-direction: column;
  min-width: 0;
  padding: 3vmin;
  border-radius: 3vmin;
  background: #352e28;
  color: #cfc5b7;
}

.ready {
  background: var(--paper);
  color: var(--accent-deep);
}

h2 {
  margin-bottom: 2vmin;
  font-size: max(22px, 6vmin);
}

ul {
  container-type: size;
  display: grid;
  flex: 1;
  grid-template-columns: repeat(var(--across), minmax(0, 1fr));
  gap: 1.5vmin;
  align-content: start;
}

li {
  border-radius: 0.16em;
  font-size: calc(min(36cqw, 66cqh) / var(--across));
  font-weight: 700;
  line-height: 1.3;
  text-align: center;
}

.ready li {
  background: var(--accent-tint);
  color: var(--ink);
  animation: called 8s;
}

@keyframes called {
  0%, 80% {
    background: var(--accent);
    color: #fff;
  }
}

@media (orientation: portrait) {
  .serving {
    grid-template: auto minmax(0, 3fr) minmax(0, 2fr) / 1fr;
  }
}
</style>
