<script setup lang="ts">
import { watchThrottled } from '@vueuse/core'
import { ElTag } from 'element-plus'
import { api, unwrap } from '@/api/client'
import type { Query } from '@/api/types'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { choicesOf } from '@/i18n/locale'
import { words } from '@/i18n/words'
import DayRange from '@/ui/DayRange.vue'
import FilterSelect from '@/ui/FilterSelect.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import SearchInput from '@/ui/SearchInput.vue'
import { fromUrl, usePagedList } from '@/ui/usePagedList'
import { modes, statuses, t } from './messages'
import OrderTable from './OrderTable.vue'

const live = useLiveOrders()

const list = usePagedList(['number', 'phone', 'status', 'mode', 'userId', 'from', 'to'], ({ from, to, ...rest }) => {
  const query = fromUrl<Query<'/admin/order/conditionSearch'>>({ ...rest, beginTime: from && `${from} 00:00:00`, endTime: to && `${to} 23:59:59` })
  return unwrap(api.GET('/admin/order/conditionSearch', { params: { query } }))
})
watchThrottled(() => live.revision, list.reload, { throttle: 2000 })
</script>

<template>
  <PageFrame>
    <PagedList :list :empty="t.none">
      <template #filters>
        <SearchInput v-model="list.filters.number" :label="t.number" />
        <SearchInput v-model="list.filters.phone" :label="words.phone" />
        <FilterSelect v-model="list.filters.status" :label="words.status" :options="choicesOf(statuses)" />
        <FilterSelect v-model="list.filters.mode" :label="t.mode" :options="choicesOf(modes)" />
        <DayRange v-model:begin="list.filters.from" v-model:end="list.filters.to" clearable />
        <ElTag v-if="list.filters.userId" size="large" closable @close="list.filters.userId = ''">{{ t.diner }} {{ list.filters.userId }}</ElTag>
      </template>
      <template #default="{ rows }"><OrderTable :rows /></template>
    </PagedList>
  </PageFrame>
</template>
