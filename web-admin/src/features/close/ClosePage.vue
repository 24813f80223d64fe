<script setup lang="ts">
import { ChevronLeft, ChevronRight, Download, History, Printer } from '@lucide/vue'
import { watchThrottled } from '@vueuse/core'
import { ElButton, ElDatePicker, ElSegmented } from 'element-plus'
import { computed } from 'vue'
import { api, unwrap } from '@/api/client'
import { download } from '@/api/download'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { useShop } from '@/features/shop/useShop'
import { addUp, money } from '@/format/numbers'
import { addDays, dayFormat } from '@/format/time'
import { toast, useCommands } from '@/ui/feedback'
import FigureRow from '@/ui/FigureRow.vue'
import IconButton from '@/ui/IconButton.vue'
import LoadState from '@/ui/LoadState.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import PageFrame from '@/ui/PageFrame.vue'
import PanelCard from '@/ui/PanelCard.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { useLoad } from '@/ui/useLoad'
import { useUrlState } from '@/ui/useUrlState'
import BridgePanel from './BridgePanel.vue'
import CashSums from './CashSums.vue'
import { signed, type Close, type Figures, type Preview } from './close'
import CountForm from './CountForm.vue'
import LooseEnds from './LooseEnds.vue'
import { t } from './messages'
import MovedPanel from './MovedPanel.vue'

const asItStands = 'now'

const shop = useShop()
const live = useLiveOrders()
const commands = useCommands()
/** A blank revision is the standing close, if the day has one. */
const state = useUrlState({ day: shop.today, revision: '' })
const goTo = (day: string) => Object.assign(state, { day, revision: '' })

const load = useLoad(async () => {
  const { day, revision } = state
  const preview = await unwrap(api.GET('/admin/close/day/{day}', { params: { path: { day } } }))
  const chosen = preview.closes.find((close) => [String(close.revision), ''].includes(revision))
  const stored = chosen && (await unwrap(api.GET('/admin/close/{id}', { params: { path: { id: chosen.id } } })))
  return { preview, stored, shown: stored ?? preview }
}, () => ({ ...state }))
watchThrottled(() => live.revision, () => load.reload(), { throttle: 5000 })

const versions = computed(() => [
  ...(load.data?.preview.closes ?? []).map(({ revision }) => ({ value: String(revision), label: t.revision(revision) })).toReversed(),
  { value: asItStands, label: t.live },
])

const headline = ({ total, turnover }: Figures) => [
  { label: t.net, value: money(total.net), note: t.netNote },
  { label: t.received, value: money(total.received), note: t.payments(total.payments) },
  { label: t.refunded, value: money(total.refunded), note: t.refundCount(total.refunds) },
  { label: t.turnover, value: money(turnover), note: t.turnoverNote },
]

/** How the day differs from its standing close, if it does. */
function drift({ closes: [standing], figures }: Preview) {
  if (!standing) return ''
  const [net, turnover] = [addUp(figures.total.net, -standing.net), addUp(figures.turnover, -standing.turnover)]
  return net || turnover ? t.changed(signed(net), signed(turnover)) : ''
}

function closed() {
  state.revision = ''
  toast(t.closed)
  return load.reload()
}

const print = () => window.print()
const save = ({ id, day }: Close) =>
  commands.run('export', () => download(api.GET('/admin/close/{id}/export', { params: { path: { id } }, parseAs: 'blob' }), `${t.title(day)}.xlsx`))
</script>

<template>
  <PageFrame class="close">
    <template #actions>
      <ElButton :icon="History" @click="$router.push('/close/history')">{{ t.history }}</ElButton>
      <ElButton :icon="Printer" @click="print">{{ t.print }}</ElButton>
      <ElButton v-if="load.data?.stored" :icon="Download" :loading="commands.isBusy('export')" @click="save(load.data.stored)">{{ t.export }}</ElButton>
    </template>
    <div class="row wrap screen-only">
      <div class="days row">
        <IconButton :icon="ChevronLeft" :label="t.dayBefore" @click="goTo(addDays(state.day, -1))" />
        <ElDatePicker :model-value="state.day" :value-format="dayFormat" :clearable="false" :aria-label="t.day" @update:model-value="goTo" />
        <IconButton :icon="ChevronRight" :label="t.dayAfter" :disabled="state.day >= shop.today" @click="goTo(addDays(state.day, 1))" />
      </div>
      <ElSegmented
        v-if="versions.length > 1"
        :model-value="String(load.data?.stored?.revision ?? asItStands)"
        :options="versions"
        :aria-label="t.version"
        @update:model-value="state.revision = $event"
      />
    </div>

    <LoadState v-slot="{ data: { preview, stored, shown } }" :load>
      <h1 class="letterhead">{{ shop.info?.name }} · {{ t.title(shown.day) }}</h1>
      <p class="row wrap faint">
        <ToneTag :tone="stored ? 'good' : 'warn'">{{ stored ? t.revision(stored.revision) : preview.closes.length > 0 ? t.live : t.notClosed }}</ToneTag>
        <span v-if="stored">{{ t.closedBy(stored.employeeName, stored.closeTime.slice(0, 16)) }} ·</span>
        {{ t.covers(shown.beginTime.slice(5, 16), shown.endTime.slice(5, 16)) }}
      </p>
      <NoticeBar v-if="drift(preview)" tone="warn" class="screen-only">
        {{ drift(preview) }}
        <template v-if="stored" #action><button type="button" @click="state.revision = asItStands">{{ t.look }}</button></template>
      </NoticeBar>
      <NoticeBar v-if="preview.previous?.movedSince" tone="warn" class="screen-only">
        {{ t.earlierChanged(preview.previous.day, signed(preview.previous.movedSince)) }}
        <template #action><button type="button" @click="goTo(preview.previous.day)">{{ t.look }}</button></template>
      </NoticeBar>

      <FigureRow :figures="headline(shown.figures)" />
      <div class="panels">
        <PanelCard :title="t.cash" :hint="t.cashHint">
          <template v-if="stored">
            <CashSums :cash="stored.figures.cash" :opening-float="stored.openingFloat" :expected="stored.cashExpected" :counted="stored.cashCounted" :over="stored.cashOver" />
            <p v-if="stored.note" class="note">{{ stored.note }}</p>
          </template>
          <CountForm v-else :key="preview.day" :preview :reload="load.reload" @closed="closed" />
        </PanelCard>
        <BridgePanel :figures="shown.figures" :day="shown.day" />
        <MovedPanel class="across" :figures="shown.figures" />
        <LooseEnds :figures="shown.figures" :day="shown.day" />
      </div>
    </LoadState>
  </PageFrame>
</template>

<style scoped>
.days {
  gap: 2px;
}

.days :deep(.el-date-editor) {
  width: 150px;
}

.panels {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, max(330px, 40%)), 1fr));
  gap: var(--gap);
}

.across {
  grid-column: 1 / -1;
}

.note {
  margin-top: 4px;
  padding: 9px 12px;
  border-radius: 10px;
  background: var(--paper);
}

.letterhead {
  display: none;
  font-size: 20px;
}

@media print {
  .close {
    --gap: 8px;

    font-size: 12px;
  }

  .letterhead {
    display: block;
  }

  .panels {
    grid-template-columns: 1fr 1fr;
  }

  .close :deep(.ruled > *) {
    padding-block: 3px;
  }
}
</style>
