<script setup lang="ts">
import { useSession } from '@/features/session/useSession'
import OpenSwitch from '@/features/shop/OpenSwitch.vue'
import { useShop } from '@/features/shop/useShop'
import { longDay } from '@/format/time'
import PageFrame from '@/ui/PageFrame.vue'
import PanelCard from '@/ui/PanelCard.vue'
import BusinessOverview from './BusinessOverview.vue'
import { t } from './messages'
import NeedsAction from './NeedsAction.vue'
import OrderTally from './OrderTally.vue'

const session = useSession()
const shop = useShop()
</script>

<template>
  <PageFrame :subtitle="longDay(shop.today)">
    <template #actions><OpenSwitch /></template>
    <BusinessOverview v-if="session.may('manager')" />
    <template v-else>
      <PanelCard :title="t.ordersToday"><OrderTally /></PanelCard>
      <NeedsAction />
    </template>
  </PageFrame>
</template>
