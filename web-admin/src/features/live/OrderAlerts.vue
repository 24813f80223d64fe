<script setup lang="ts">
import { AlarmClock, BellRing, X } from '@lucide/vue'
import { computed } from 'vue'
import { money } from '@/format/numbers'
import { callNumber, itemSummary, modeOf } from '@/features/orders/order'
import { useOpenedOrder } from '@/features/orders/useOpenedOrder'
import type { Alert } from './alerts'
import LiveBanners from './LiveBanners.vue'
import { t } from './messages'
import { notifyIfHidden } from './notifications'
import { useLiveOrders } from './useLiveOrders'

const live = useLiveOrders()
const opened = useOpenedOrder()

function describe(alert: Alert) {
  const order = live.find(alert.orderId)
  return order && { ...alert, title: t[alert.kind](callNumber(order)), body: `${modeOf(order).label} · ${money(order.amount)} · ${itemSummary(order)}` }
}

/** Only the newest is shown, so that a rush does not bury the screen. */
const newest = computed(() => live.alerts[0] && describe(live.alerts[0]))

live.onAlerts((fresh) => {
  for (const alert of fresh.slice(-3).map(describe)) {
    if (alert) notifyIfHidden(alert.title, alert.body, () => opened.open(alert.orderId))
  }
})
</script>

<template>
  <section class="alerts" :aria-label="t.alerts">
    <div aria-live="assertive">
      <div v-if="newest" :key="`${newest.kind}${newest.orderId}`" class="alert row" :class="newest.kind">
        <button type="button" class="open row grow" @click="opened.open(newest.orderId)">
          <span class="icon"><component :is="newest.kind === 'order' ? BellRing : AlarmClock" :size="20" /></span>
          <span class="grow">
            <strong>{{ newest.title }}</strong>
            <span v-if="live.alerts.length > 1" class="others small">{{ t.others(live.alerts.length - 1) }}</span>
            <span class="body small">{{ newest.body }}</span>
          </span>
        </button>
        <button type="button" class="dismiss" :aria-label="t.dismiss" @click="live.alerts = []"><X :size="17" /></button>
      </div>
    </div>
    <LiveBanners />
  </section>
</template>

<style scoped>
.alerts {
  position: fixed;
  z-index: 1500;
  right: 20px;
  bottom: 20px;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  width: 360px;
  pointer-events: none;
}

.alerts > * > :deep(*) {
  pointer-events: auto;
}

.alert {
  gap: 0;
  border-radius: var(--radius);
  background: var(--ink);
  box-shadow: var(--shadow-lifted);
  color: #fff;
  animation: arrive 0.25s ease-out;
}

.open {
  gap: 12px;
  padding: 12px 0 12px 12px;
}

.icon {
  display: grid;
  flex: none;
  place-items: center;
  width: 40px;
  height: 40px;
  border-radius: 10px;
  background: var(--accent);
}

.reminder .icon {
  background: #f3b63f;
  color: var(--ink);
}

.others {
  margin-left: 8px;
  color: #ff9a7d;
}

.body {
  display: block;
  overflow: hidden;
  color: #cfc5b7;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.dismiss {
  display: flex;
  padding: 14px;
  color: #a99d8d;
}

@keyframes arrive {
  from {
    opacity: 0;
    translate: 0 12px;
  }
}

@media (width < 768px) {
  .alerts {
    inset: auto 10px calc(66px + env(safe-area-inset-bottom));
    width: auto;
  }
}
</style>
