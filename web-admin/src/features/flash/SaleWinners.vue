<script setup lang="ts">
import { watch } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Sale } from '@/api/types'
import { statuses, t as orderText } from '@/features/orders/messages'
import { statusTone } from '@/features/orders/order'
import { useOpenedOrder } from '@/features/orders/useOpenedOrder'
import { textFor } from '@/i18n/locale'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import PagedList from '@/ui/PagedList.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { usePagedList } from '@/ui/usePagedList'
import { t } from './messages'

const props = defineProps<{ sale: Sale }>()
const opened = useOpenedOrder()

const list = usePagedList([], async (query) => {
  const { total, records } = await unwrap(api.GET('/admin/seckill/{id}/winners', { params: { path: { id: props.sale.id }, query } }))
  return { total, records: records.map((winner) => ({ ...winner, id: winner.orderId })) }
})
// Each fresh reading of the sale brings its winners along.
watch(() => props.sale, list.reload)
</script>

<template>
  <PagedList v-slot="{ rows }" :list :empty="t.noWinners">
    <DataTable :rows :columns="{ order: orderText.order, diner: orderText.diner, time: words.time, status: words.status }">
      <template #order="{ row }"><button type="button" class="link" @click="opened.open(row.orderId)">{{ row.orderNumber }}</button></template>
      <template #diner="{ row }">{{ row.consignee || `${orderText.diner} ${row.userId}` }} <span class="faint">{{ row.phone }}</span></template>
      <template #time="{ row }">{{ row.orderTime }}</template>
      <template #status="{ row }">
        <ToneTag :tone="statusTone(row.status)">{{ row.released ? t.released : textFor(statuses, row.status) }}</ToneTag>
      </template>
    </DataTable>
  </PagedList>
</template>
