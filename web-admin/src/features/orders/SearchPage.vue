<script setup lang="ts">
import { Download } from '@lucide/vue'
import { watchThrottled } from '@vueuse/core'
import { ElButton, ElTag } from 'element-plus'
import { ref } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Query } from '@/api/types'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { useSession } from '@/features/session/useSession'
import { choicesOf } from '@/i18n/locale'
import { words } from '@/i18n/words'
import DayRange from '@/ui/DayRange.vue'
import FilterSelect from '@/ui/FilterSelect.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import SearchInput from '@/ui/SearchInput.vue'
import { fromUrl, usePagedList } from '@/ui/usePagedList'
import ExportDialog from './ExportDialog.vue'
import { modes, statuses, t } from './messages'
import OrderTable from './OrderTable.vue'

const live = useLiveOrders()
const session = useSession()
const exporting = ref(false)

const list = usePagedList(['number', 'phone', 'status', 'mode', 'userId', 'from', 'to'], ({ from, to, ...rest }) => {
  const query = fromUrl<Query<'/admin/order/conditionSearch'>>({ ...rest, beginTime: from && `${from} 00:00:00`, endTime: to && `${to} 23:59:59` })
  return unwrap(api.GET('/admin/order/conditionSearch', { params: { query } }))
})
watchThrottled(() => live.revision, list.reload, { throttle: 2000 })
</script>

<template>
  <PageFrame>
    <template v-if="session.may('manager')" #actions><ElButton :icon="Download" @click="exporting = true">{{ t.export }}</ElButton></template>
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
    <ExportDialog v-if="exporting" :title="t.export" :begin="list.filters.from" :end="list.filters.to" @close="exporting = false" />
  </PageFrame>
</template>
