<script setup lang="ts">
import { Download } from '@lucide/vue'
import { ElButton, ElSegmented } from 'element-plus'
import { computed } from 'vue'
import { useShop } from '@/features/shop/useShop'
import { count, money, percent } from '@/format/numbers'
import { choicesOf } from '@/i18n/locale'
import DayRange from '@/ui/DayRange.vue'
import EmptyState from '@/ui/EmptyState.vue'
import { useCommands } from '@/ui/feedback'
import FigureRow from '@/ui/FigureRow.vue'
import LoadState from '@/ui/LoadState.vue'
import PageFrame from '@/ui/PageFrame.vue'
import PanelCard from '@/ui/PanelCard.vue'
import { useLoad } from '@/ui/useLoad'
import { useUrlState } from '@/ui/useUrlState'
import { presets, t } from './messages'
import { downloadWorkbook, fetchReport, presetPeriods } from './report'
import ReportChart from './ReportChart.vue'

const periods = presetPeriods(useShop().today)
const period = useUrlState({ ...periods.month })
const report = useLoad(() => fetchReport(period), () => ({ ...period }))
const commands = useCommands()

const preset = computed({
  get: () => Object.entries(periods).find(([, { begin, end }]) => begin === period.begin && end === period.end)?.[0] ?? '',
  set: (name) => Object.assign(period, periods[name as keyof typeof periods]),
})

const figures = computed(() => {
  const totals = report.data?.totals
  if (!totals) return []
  return [
    { label: t.turnover, value: money(totals.turnover) },
    { label: t.completed, value: count(totals.completed), note: t.ofOrders(totals.placed) },
    { label: t.averageOrder, value: money(totals.turnover / (totals.completed || 1)) },
    { label: t.completionRate, value: percent(totals.completionRate) },
    { label: t.newDiners, value: count(totals.newDiners), note: t.allDiners(totals.diners) },
  ]
})
</script>

<template>
  <PageFrame>
    <template #actions>
      <ElButton :icon="Download" :loading="commands.isBusy('export')" @click="commands.run('export', () => downloadWorkbook(period))">{{ t.export }}</ElButton>
    </template>
    <div class="row wrap">
      <ElSegmented v-model="preset" :options="choicesOf(presets)" :aria-label="t.range" />
      <DayRange v-model:begin="period.begin" v-model:end="period.end" />
    </div>
    <LoadState v-slot="{ data }" :load="report">
      <FigureRow :figures />
      <div class="charts">
        <PanelCard :title="t.turnover" :hint="t.turnoverHint">
          <ReportChart kind="trend" :labels="data.days" :series="[{ name: t.turnover, values: data.turnover }]" :format="money" />
        </PanelCard>
        <PanelCard :title="t.topTen" :hint="t.portions">
          <ReportChart v-if="data.top.names.length > 0" kind="ranking" :labels="data.top.names" :series="[{ name: t.portions, values: data.top.portions }]" />
          <EmptyState v-else :text="t.noSales" />
        </PanelCard>
        <PanelCard :title="t.orders">
          <ReportChart kind="columns" :labels="data.days" :series="[{ name: t.completed, values: data.completed }, { name: t.notCompleted, values: data.notCompleted }]" />
        </PanelCard>
        <PanelCard :title="t.newDiners">
          <ReportChart kind="columns" :labels="data.days" :series="[{ name: t.newDiners, values: data.newDiners }]" />
        </PanelCard>
      </div>
    </LoadState>
  </PageFrame>
</template>

<style scoped>
.charts {
  display: grid;
  gap: var(--gap);
}

@media (width >= 1000px) {
  .charts {
    grid-template-columns: 3fr 2fr;
  }
}
</style>
