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
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'
import TableDialog from './TableDialog.vue'

const shop = useShop()

const qrByCode = new Map<string, { url: string; image: string }>()

async function withQr(table: Table) {
  const params = { path: { id: table.id }, query: { origin: location.origin } }
  const qr = qrByCode.get(table.code) ?? (await unwrap(api.GET('/admin/table/{id}/code', { params })))
  qrByCode.set(table.code, qr)
  return { ...table, qr }
}

const tables = useLoad(async () => Promise.all((await unwrap(api.GET('/admin/table/list'))).map(withQr)))
const commands = useCommands(() => tables.reload())
const editing = shallowRef<{ table?: Table }>()

const unreachable = computed(() => tables.data?.some((table) => ['localhost', '127.0.0.1', '[::1]'].includes(new URL(table.qr.url).hostname)))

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
          <a :href="table.qr.url" target="_blank"><img :src="table.qr.image" :alt="t.codeOf(table.name)" /></a>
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

img {
  width: 100%;
  aspect-ratio: 1;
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
