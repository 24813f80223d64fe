<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core'
import { RouterView, useRoute } from 'vue-router'
import OrderAlerts from '@/features/live/OrderAlerts.vue'
import OrderOverlays from '@/features/orders/OrderOverlays.vue'
import PrintStation from '@/features/printing/PrintStation.vue'
import { useSession } from '@/features/session/useSession'
import { useShop } from '@/features/shop/useShop'
import LoadState from '@/ui/LoadState.vue'
import { isPhone } from '@/ui/screenSize'
import { t } from './messages'
import SideBar from './SideBar.vue'
import TabBar from './TabBar.vue'

const route = useRoute()
const shop = useShop()
const session = useSession()
useIntervalFn(() => void session.renew(), 10 * 60_000, { immediateCallback: true })
</script>

<template>
  <div class="shell">
    <aside v-if="!isPhone" class="screen-only"><SideBar /></aside>
    <div class="grow">
      <p v-if="shop.info?.demo" class="demo small screen-only">
        {{ t.demo }} <a class="link" href="/m/" target="_blank">{{ t.dinerApp }}</a>
      </p>
      <main>
        <RouterView v-if="shop.info" :key="route.path" />
        <LoadState v-else :load="shop.load" />
      </main>
    </div>
    <TabBar v-if="isPhone" />
    <OrderAlerts class="screen-only" />
    <OrderOverlays />
    <PrintStation />
  </div>
</template>

<style scoped>
.shell {
  display: flex;
  min-height: 100dvh;
}

aside {
  position: sticky;
  top: 0;
  flex: none;
  width: 216px;
  height: 100dvh;
}

.demo {
  padding: 5px 12px;
  background: var(--paper-deep);
  color: var(--ink-soft);
  text-align: center;
}

main {
  padding: 22px 28px 150px;
}

@media (width < 1200px) {
  aside {
    width: 80px;
  }

  main {
    padding: 16px 18px 150px;
  }
}

@media (width < 768px) {
  main {
    padding: 12px 12px 200px;
  }
}

@media print {
  main {
    padding: 0;
  }
}
</style>
