<script setup lang="ts">
import { api, unwrap } from '@/api/client'
import { choicesOf, textFor } from '@/i18n/locale'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import FilterSelect from '@/ui/FilterSelect.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import SearchInput from '@/ui/SearchInput.vue'
import { usePagedList } from '@/ui/usePagedList'
import { readableDetail } from './detail'
import { acts, areas, t } from './messages'

const list = usePagedList(['action', 'subject'], (query) => unwrap(api.GET('/admin/audit/page', { params: { query } })))
</script>

<template>
  <PageFrame :subtitle="t.subtitle">
    <PagedList :list :empty="t.none">
      <template #filters>
        <SearchInput v-model="list.filters.subject" :label="t.findSubject" />
        <FilterSelect v-model="list.filters.action" :label="t.area" :options="choicesOf(areas)" />
      </template>
      <template #default="{ rows }">
        <DataTable :rows :columns="{ act: t.act, subject: t.subject, detail: t.detail, who: t.who, time: words.time }">
          <template #act="{ row }"><strong class="nowrap">{{ textFor(acts, row.action) }}</strong></template>
          <template #subject="{ row }">{{ row.subject }}</template>
          <template #detail="{ row }"><p class="detail">{{ readableDetail(row) }}</p></template>
          <template #who="{ row }"><span class="nowrap">{{ row.employeeName || t.system }}</span></template>
          <template #time="{ row }"><span class="faint nowrap">{{ row.time }}</span></template>
        </DataTable>
      </template>
    </PagedList>
  </PageFrame>
</template>

<style scoped>
.detail {
  max-width: 32em;
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
