<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { shallowRef } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Category, Query } from '@/api/types'
import { choicesOf, textFor } from '@/i18n/locale'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import { deletion, useCommands } from '@/ui/feedback'
import FilterSelect from '@/ui/FilterSelect.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import SearchInput from '@/ui/SearchInput.vue'
import StatusSwitch from '@/ui/StatusSwitch.vue'
import { fromUrl, usePagedList } from '@/ui/usePagedList'
import CategoryDialog from './CategoryDialog.vue'
import { categoryTypes, t } from './messages'

const list = usePagedList(['name', 'type'], (filters) => {
  const query = fromUrl<Query<'/admin/category/page'>>(filters)
  return unwrap(api.GET('/admin/category/page', { params: { query } }))
})
const commands = useCommands(list.reload)
const editing = shallowRef<{ category?: Category }>()

function setStatus({ id }: Category, status: 0 | 1) {
  return commands.run(id, () => unwrap(api.POST('/admin/category/status/{status}', { params: { path: { status }, query: { id } } })))
}

function remove({ id, name }: Category) {
  return commands.run(id, () => unwrap(api.DELETE('/admin/category', { params: { query: { id } } })), { ask: deletion(name), done: words.deleted })
}
</script>

<template>
  <PageFrame>
    <template #actions>
      <ElButton type="primary" :icon="Plus" @click="editing = {}">{{ t.newCategory }}</ElButton>
    </template>
    <PagedList :list :empty="t.noCategories">
      <template #filters>
        <SearchInput v-model="list.filters.name" :label="t.findByName" />
        <FilterSelect v-model="list.filters.type" :label="t.type" :options="choicesOf(categoryTypes)" />
      </template>
      <template #default="{ rows }">
        <DataTable :rows :columns="{ name: words.name, type: t.type, sort: t.sort, status: t.shown, actions: words.actions }">
          <template #name="{ row }"><strong>{{ row.name }}</strong></template>
          <template #type="{ row }">{{ textFor(categoryTypes, row.type) }}</template>
          <template #sort="{ row }">{{ row.sort }}</template>
          <template #status="{ row }">
            <StatusSwitch :status="row.status" :label="`${row.name}: ${t.shown}`" :busy="commands.isBusy(row.id)" @change="setStatus(row, $event)" />
          </template>
          <template #actions="{ row }">
            <ElButton text type="primary" @click="editing = { category: row }">{{ words.edit }}</ElButton>
            <ElButton text @click="remove(row)">{{ words.delete }}</ElButton>
          </template>
        </DataTable>
      </template>
    </PagedList>
    <CategoryDialog v-if="editing" :category="editing.category" @saved="list.reload" @close="editing = undefined" />
  </PageFrame>
</template>
