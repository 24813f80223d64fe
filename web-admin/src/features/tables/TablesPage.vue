<script setup lang="ts">
import { Pencil, Plus, Printer, RefreshCw, Trash2, Utensils } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { computed, nextTick, ref, shallowRef } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Table } from '@/api/types'
import { useShop } from '@/features/shop/useShop'
import { words } from '@/i18n/words'
import EmptyState from '@/ui/EmptyState.vue'
import { deletion, useCommands } from '@/ui/feedback'
import IconButton from '@/ui/IconButton.vue'
import LoadState from '@/ui/LoadState.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import PageFrame from '@/ui/PageFrame.vue'
import QrCode from '@/ui/QrCode.vue'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'
import TableDialog from './TableDialog.vue'

const shop = useShop()
const tables = useLoad(() => unwrap(api.GET('/admin/table/list')))
const commands = useCommands(() => tables.reload())
const editing = shallowRef<{ table?: Table }>()

const addressOf = (table: Table) => new URL(table.url, location.origin)
const unreachable = computed(() => tables.data?.some((table) => ['localhost', '127.0.0.1', '[::1]'].includes(addressOf(table).hostname)))

const printingOnly = ref<number>()
async function print(id?: number) {
  printingOnly.value = id
  await nextTick()
  window.print()
}

function replaceCode({ id, name }: Table) {
  const ask = { title: t.replaceTitle(name), body: t.replaceBody, action: t.replace }
  return commands.run(id, () => unwrap(api.POST('/admin/table/{id}/code', { params: { path: { id } } })), { ask, done: t.replaced })
}

function remove({ id, name }: Table) {
  return commands.run(id, () => unwrap(api.DELETE('/admin/table/{id}', { params: { path: { id } } })), { ask: deletion(name), done: words.deleted })
}
</script>

<template>
  <PageFrame :subtitle="t.subtitle">
    <template #actions>
      <ElButton v-if="tables.data?.length" :icon="Printer" @click="print()">{{ t.printAll }}</ElButton>
      <ElButton type="primary" :icon="Plus" @click="editing = {}">{{ t.add }}</ElButton>
    </template>
    <NoticeBar v-if="unreachable" tone="warn" class="screen-only">{{ t.unreachable }}</NoticeBar>
    <LoadState v-slot="{ data }" :load="tables">
      <ul v-if="data.length > 0">
        <li v-for="table in data" :key="table.id" class="card" :class="{ 'screen-only': printingOnly && printingOnly !== table.id }">
          <p class="faint small">{{ shop.info?.name }}</p>
          <h2>{{ table.name }}</h2>
          <a :href="addressOf(table).href" target="_blank"><QrCode :text="addressOf(table).href" :label="t.codeOf(table.name)" /></a>
          <p class="scan">{{ t.scan }}</p>
          <footer class="screen-only">
            <IconButton :icon="Printer" :label="t.print" @click="print(table.id)" />
            <IconButton :icon="Pencil" :label="t.rename" @click="editing = { table }" />
            <IconButton :icon="RefreshCw" :label="t.replace" @click="replaceCode(table)" />
            <IconButton :icon="Trash2" :label="words.delete" @click="remove(table)" />
          </footer>
        </li>
      </ul>
      <EmptyState v-else class="card" :icon="Utensils" :text="t.none" />
    </LoadState>
    <TableDialog v-if="editing" :table="editing.table" @saved="tables.reload()" @close="editing = undefined" />
  </PageFrame>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(clamp(160px, 16vw, 210px), 1fr));
  gap: var(--gap);
}

li {
  padding-top: 16px;
  text-align: center;
  break-inside: avoid;
}

h2 {
  font-size: 26px;
  line-height: 1.2;
}

a {
  display: grid;
  margin-inline: 10%;
}

.scan {
  margin-bottom: 14px;
  color: var(--accent-deep);
  font-weight: 650;
  letter-spacing: 0.06em;
}

footer {
  display: flex;
  justify-content: space-evenly;
  padding: 5px;
  border-top: 1px solid var(--line);
}

@media print {
  ul {
    grid-template-columns: repeat(3, 1fr);
  }

  li {
    border: 1px dashed var(--ink-faint);
    box-shadow: none;
  }
}
</style>
