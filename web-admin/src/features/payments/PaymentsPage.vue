<script setup lang="ts">
import { useSession } from '@/features/session/useSession'
import PageFrame from '@/ui/PageFrame.vue'
import DailyBills from './DailyBills.vue'
import { t } from './messages'
import OwedRefunds from './OwedRefunds.vue'
import WeChatSetup from './WeChatSetup.vue'

const session = useSession()
</script>

<template>
  <PageFrame :subtitle="t.subtitle">
    <OwedRefunds />
    <DailyBills />
    <WeChatSetup v-if="session.may('owner')" />
  </PageFrame>
</template>
