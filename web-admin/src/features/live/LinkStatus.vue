<script setup lang="ts">
import { MonitorSmartphone, Volume2 } from '@lucide/vue'
import IconButton from '@/ui/IconButton.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { ringOnce } from './bell'
import { t } from './messages'
import { askForNotifications, notificationPermission } from './notifications'
import { useLiveOrders } from './useLiveOrders'

const live = useLiveOrders()
const tones = { online: 'good', connecting: 'plain', offline: 'bad' } as const
</script>

<template>
  <div class="row status">
    <ToneTag :tone="tones[live.link]"><span aria-hidden="true">●</span> {{ t[live.link] }}</ToneTag>
    <IconButton :icon="Volume2" :label="t.testBell" @click="ringOnce('order')" />
    <IconButton v-if="notificationPermission === 'default'" :icon="MonitorSmartphone" :label="t.allowNotifications" @click="askForNotifications" />
  </div>
</template>

<style scoped>
.status {
  gap: 2px;
}
</style>
