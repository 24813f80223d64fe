<script setup lang="ts">
import { ElButton, ElDialog } from 'element-plus'
import type { Row } from '@/api/types'
import { useOpenedOrder } from '@/features/orders/useOpenedOrder'
import { useSession } from '@/features/session/useSession'
import { money } from '@/format/numbers'
import DataTable from '@/ui/DataTable.vue'
import { differences, t } from './messages'

defineProps<{ bill: Row<'/admin/bill/page'> }>()
const emit = defineEmits<{ close: []; settle: [] }>()
const opened = useOpenedOrder()
const session = useSession()
</script>

<template>
  <ElDialog model-value :title="t.differencesOf(bill.day)" width="min(760px, 94vw)" @close="emit('close')">
    <DataTable
      :rows="bill.differences.map((difference, id) => ({ ...difference, id }))"
      :columns="{ kind: t.difference, number: t.number, billed: t.billed, booked: t.booked }"
      :figures="['billed', 'booked']"
    >
      <template #kind="{ row }"><strong>{{ differences[row.kind] }}</strong></template>
      <template #number="{ row }">
        <button v-if="row.orderId" type="button" class="link" @click="opened.open(row.orderId)">{{ row.number }}</button>
        <template v-else>{{ row.number }}</template>
      </template>
      <template #billed="{ row }">{{ money(row.billed) }}</template>
      <template #booked="{ row }">{{ money(row.booked) }}</template>
    </DataTable>
    <template v-if="bill.settlement || session.may('owner')" #footer>
      <p v-if="bill.settlement" class="faint">{{ t.settled }}: {{ bill.settlement }}</p>
      <ElButton v-else type="primary" @click="emit('settle')">{{ t.settle }}</ElButton>
    </template>
  </ElDialog>
</template>
