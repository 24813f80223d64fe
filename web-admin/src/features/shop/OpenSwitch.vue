<script setup lang="ts">
import { ElButton, ElDropdown, ElDropdownItem, ElDropdownMenu } from 'element-plus'
import { computed } from 'vue'
import { api, unwrap } from '@/api/client'
import { useSession } from '@/features/session/useSession'
import { defineMessages } from '@/i18n/locale'
import { useCommands } from '@/ui/feedback'
import StatusSwitch from '@/ui/StatusSwitch.vue'
import { useLoad } from '@/ui/useLoad'
import { useShop } from './useShop'

const t = defineMessages({
  takeOrders: ['营业开关', 'Take orders'],
  open: ['营业中', 'Open'],
  closed: ['已打烊', 'Closed'],
  paused: (time: string) => [`暂停至 ${time}`, `Paused until ${time}`],
  resting: (time: string) => [`休息中，${time} 开门`, `Opens at ${time}`],
  pause: ['暂停接单', 'Pause'],
  pauseFor: (minutes: number) => [`${minutes} 分钟`, `For ${minutes} minutes`],
  resume: ['恢复接单', 'Resume'],
  closeTitle: ['现在打烊？', 'Close the shop?'],
  closeBody: ['在你重新打开之前，顾客都不能下单。已有的订单不受影响。', 'Diners cannot order until you open it again. Orders already placed stand.'],
  close: ['打烊', 'Close shop'],
})

const pauseLengths = [15, 30, 60, 120]
const shop = useShop()
const session = useSession()
// The switch can be on while the shop is closed, by its hours or a pause.
const switched = useLoad(() => unwrap(api.GET('/admin/shop/status')), () => shop.info)
const commands = useCommands(() => shop.load.reload())

const paused = computed(() => (shop.info?.pausedUntil ?? '') > shop.now)
const state = computed(() => {
  if (shop.info?.open) return t.open
  if (paused.value) return t.paused(shop.short(shop.info?.pausedUntil))
  return shop.info?.nextOpening ? t.resting(shop.short(shop.info.nextOpening)) : t.closed
})

function setStatus(status: 0 | 1) {
  const ask = status === 0 ? { title: t.closeTitle, body: t.closeBody, action: t.close } : undefined
  return commands.run('shop', () => unwrap(api.PUT('/admin/shop/{status}', { params: { path: { status } } })), { ask })
}

const pause = (minutes: number) => commands.run('shop', () => unwrap(api.PUT('/admin/shop/pause', { body: { minutes } })))
</script>

<template>
  <div v-if="shop.info" class="state card row" :class="{ open: shop.info.open }">
    <strong role="status">{{ state }}</strong>
    <template v-if="session.may('manager')">
      <StatusSwitch v-if="switched.data !== undefined" :status="switched.data" :label="t.takeOrders" :busy="commands.isBusy('shop')" @change="setStatus" />
      <ElButton v-if="paused" text type="primary" @click="pause(0)">{{ t.resume }}</ElButton>
      <ElDropdown v-else-if="shop.info.open" trigger="click" size="large" @command="pause">
        <ElButton text>{{ t.pause }}</ElButton>
        <template #dropdown>
          <ElDropdownMenu>
            <ElDropdownItem v-for="minutes in pauseLengths" :key="minutes" :command="minutes">{{ t.pauseFor(minutes) }}</ElDropdownItem>
          </ElDropdownMenu>
        </template>
      </ElDropdown>
    </template>
  </div>
</template>

<style scoped>
.state {
  gap: 10px;
  min-height: 44px;
  padding: 0 14px;
  color: var(--warn);
}

.open {
  color: var(--good);
}

.el-button {
  margin-right: -8px;
}
</style>
