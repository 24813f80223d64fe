<script setup lang="ts">
import { RefreshCw } from '@lucide/vue'
import { computed, ref } from 'vue'
import { api, unwrap } from '@/api/client'
import { count, money } from '@/format/numbers'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import { useCommands } from '@/ui/feedback'
import IconButton from '@/ui/IconButton.vue'
import PagedList from '@/ui/PagedList.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { usePagedList } from '@/ui/usePagedList'
import BillDifferences from './BillDifferences.vue'
import { t } from './messages'
import SettleDialog from './SettleDialog.vue'

const sums = ['gross', 'refunds', 'fees'] as const

const list = usePagedList([], async (query) => {
  const { total, records } = await unwrap(api.GET('/admin/bill/page', { params: { query } }))
  return { total, records: records.map((bill) => ({ ...bill, id: Date.parse(bill.day) })) }
})
const commands = useCommands(list.reload)
const openedDay = ref<string>()
const settling = ref(false)
const opened = computed(() => list.load.data?.records.find((bill) => bill.day === openedDay.value))

function check(day: string) {
  return commands.run(day, () => unwrap(api.POST('/admin/bill/check/{day}', { params: { path: { day } } })), { done: t.checked })
}
</script>

<template>
  <PagedList v-slot="{ rows }" :list :empty="t.noBills">
    <DataTable
      :rows
      :columns="{ day: t.day, payments: t.payments, gross: t.gross, refunds: t.refunds, fees: t.fees, net: t.net, result: t.result, actions: words.actions }"
      :figures="['payments', ...sums, 'net']"
    >
      <template #day="{ row }"><strong class="nowrap">{{ row.day }}</strong></template>
      <template #payments="{ row }">{{ row.failure ? '—' : count(row.payments) }}</template>
      <template v-for="sum in sums" :key="sum" #[sum]="{ row }">{{ row.failure ? '—' : money(row[sum]) }}</template>
      <template #net="{ row }"><strong>{{ row.failure ? '—' : money(row.net) }}</strong></template>
      <template #result="{ row }">
        <template v-if="row.failure">
          <ToneTag tone="warn">{{ t.notFetched }}</ToneTag>
          <p class="failure faint small">{{ row.failure }}</p>
        </template>
        <button v-else-if="row.differences.length" type="button" class="link" @click="openedDay = row.day">
          {{ row.settlement ? t.settled : t.differs(row.differences.length) }}
        </button>
        <ToneTag v-else tone="good">{{ t.agrees }}</ToneTag>
      </template>
      <template #actions="{ row }">
        <IconButton :icon="RefreshCw" :label="t.checkAgain" :disabled="commands.isBusy(row.day)" @click="check(row.day)" />
      </template>
    </DataTable>
  </PagedList>
  <BillDifferences v-if="opened" :bill="opened" @settle="settling = true" @close="openedDay = undefined" />
  <SettleDialog v-if="opened && settling" :day="opened.day" @saved="list.reload()" @close="settling = false" />
</template>

<style scoped>
.failure {
  max-width: 22em;
  overflow-wrap: anywhere;
}
</style>
