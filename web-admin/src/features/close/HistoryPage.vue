<script setup lang="ts">
import { RouterLink } from 'vue-router'
import { api, unwrap } from '@/api/client'
import { useShop } from '@/features/shop/useShop'
import { money } from '@/format/numbers'
import { weekdayOf } from '@/format/time'
import DataTable from '@/ui/DataTable.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import { usePagedList } from '@/ui/usePagedList'
import CashDifference from './CashDifference.vue'
import { t } from './messages'

const sums = ['net', 'turnover', 'cashExpected', 'cashCounted'] as const

const shop = useShop()
const list = usePagedList([], (query) => unwrap(api.GET('/admin/close/page', { params: { query } })))
</script>

<template>
  <PageFrame>
    <PagedList v-slot="{ rows }" :list :empty="t.noCloses">
      <DataTable
        :rows
        :columns="{ day: t.day, net: t.net, turnover: t.turnover, cashExpected: t.expected, cashCounted: t.counted, over: t.difference, by: t.by }"
        :figures="[...sums]"
      >
        <template #day="{ row }">
          <RouterLink class="link nowrap" :to="{ path: '/close', query: { day: row.day } }">{{ row.day }} {{ weekdayOf(row.day) }}</RouterLink>
        </template>
        <template v-for="sum in sums" :key="sum" #[sum]="{ row }">{{ money(row[sum]) }}</template>
        <template #over="{ row }"><CashDifference :over="row.cashOver" /></template>
        <template #by="{ row }">
          {{ row.employeeName }}
          <p class="faint small">{{ shop.short(row.closeTime) }}{{ row.revision > 1 ? ` · ${t.revision(row.revision)}` : '' }}</p>
        </template>
      </DataTable>
    </PagedList>
  </PageFrame>
</template>
