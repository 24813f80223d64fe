<script setup lang="ts" generic="Item extends MenuItem">
import { Plus } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { computed, ref, shallowRef, watch } from 'vue'
import { money } from '@/format/numbers'
import { choicesOf } from '@/i18n/locale'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import { deletion, useCommands } from '@/ui/feedback'
import FilterSelect from '@/ui/FilterSelect.vue'
import FoodPicture from '@/ui/FoodPicture.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import SearchInput from '@/ui/SearchInput.vue'
import StatusSwitch from '@/ui/StatusSwitch.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { useLoad } from '@/ui/useLoad'
import { fromUrl, usePagedList } from '@/ui/usePagedList'
import type { Catalog, MenuItem } from './catalogs'
import { fetchCategoryChoices, type CategoryChoice } from './categories'
import { saleStates, t } from './messages'

const { catalog } = defineProps<{ catalog: Catalog<Item> }>()
defineSlots<{
  actions?(props: { onImported(): void }): unknown
  tags?(props: { item: Item }): unknown
  editor(props: { item?: Item; categories: CategoryChoice[]; onSaved(): void; onClose(): void }): unknown
}>()

const categories = useLoad(() => fetchCategoryChoices(catalog.categoryType))
const list = usePagedList(['name', 'categoryId', 'status'], (query) => catalog.page(fromUrl(query)))
const commands = useCommands(list.reload)
const editing = shallowRef<{ item?: Item }>()

const selectedIds = ref<number[]>([])
const selected = computed(() => list.load.data?.records.filter((item) => selectedIds.value.includes(item.id)) ?? [])
watch(() => list.load.data, () => (selectedIds.value = selected.value.map((item) => item.id)))

const reloadAll = () => Promise.all([list.reload(), categories.reload()])
const idsOf = (items: Item[]) => items.map((item) => item.id)
const nameOf = ([first, ...others]: Item[]) => (others.length > 0 ? t.andMore(first?.name ?? '', others.length) : (first?.name ?? ''))
const isHidden = (item: Item) => categories.data?.some((category) => category.value === item.categoryId && category.hidden)

function setStatus(items: Item[], status: 0 | 1) {
  const ask = status === 0 ? { title: t.stopTitle(nameOf(items)), body: catalog.texts().stopping, action: t.stopSelling } : undefined
  return commands.run(idsOf(items).join(), () => catalog.setStatus(idsOf(items), status), { ask })
}

function remove(items: Item[]) {
  return commands.run(idsOf(items).join(), () => catalog.remove(idsOf(items)), { ask: deletion(nameOf(items)), done: words.deleted })
}

// The form starts from a fresh copy, not from a row that may have been on screen for hours.
const opening = useCommands()
function edit(item?: Item) {
  return opening.run('form', async () => {
    const [fresh] = await Promise.all([item && catalog.get(item.id), categories.reload()])
    editing.value = { item: fresh }
  })
}
</script>

<template>
  <PageFrame>
    <template #actions>
      <slot name="actions" :on-imported="reloadAll" />
      <ElButton type="primary" :icon="Plus" @click="edit()">{{ catalog.texts().create }}</ElButton>
    </template>
    <PagedList :list :empty="catalog.texts().empty">
      <template #filters>
        <SearchInput v-model="list.filters.name" :label="t.findByName" />
        <FilterSelect v-model="list.filters.categoryId" :label="t.category" :options="categories.data ?? []" />
        <FilterSelect v-model="list.filters.status" :label="words.status" :options="choicesOf(saleStates)" />
        <div v-if="selected.length > 0" class="batch row wrap" role="toolbar" :aria-label="t.selected(selected.length)">
          <span class="faint">{{ t.selected(selected.length) }}</span>
          <ElButton @click="setStatus(selected, 1)">{{ t.startSelling }}</ElButton>
          <ElButton @click="setStatus(selected, 0)">{{ t.stopSelling }}</ElButton>
          <ElButton @click="remove(selected)">{{ words.delete }}</ElButton>
        </div>
      </template>
      <template #default="{ rows }">
        <DataTable
          v-model:selected="selectedIds"
          :rows
          :columns="{ name: words.name, category: t.category, price: words.price, status: t.onSale, actions: words.actions }"
          :figures="['price']"
          :name-of="(item) => item.name"
        >
          <template #name="{ row }">
            <div class="item row">
              <FoodPicture :src="row.image" :size="52" />
              <div class="grow">
                <p class="row wrap"><strong>{{ row.name }}</strong><slot name="tags" :item="row" /></p>
                <p class="description faint small">{{ row.description }}</p>
              </div>
            </div>
          </template>
          <template #category="{ row }">
            {{ row.categoryName }} <ToneTag v-if="isHidden(row)" tone="warn">{{ t.hiddenCategory }}</ToneTag>
          </template>
          <template #price="{ row }"><strong>{{ money(row.price) }}</strong></template>
          <template #status="{ row }">
            <StatusSwitch :status="row.status" :label="`${row.name}: ${t.onSale}`" :busy="commands.isBusy(String(row.id))" @change="setStatus([row], $event)" />
          </template>
          <template #actions="{ row }">
            <ElButton text type="primary" @click="edit(row)">{{ words.edit }}</ElButton>
            <ElButton text @click="remove([row])">{{ words.delete }}</ElButton>
          </template>
        </DataTable>
      </template>
    </PagedList>
    <slot v-if="editing" name="editor" :item="editing.item" :categories="categories.data ?? []" :on-saved="list.reload" :on-close="() => (editing = undefined)" />
  </PageFrame>
</template>

<style scoped>
.batch {
  margin-left: auto;
}

.item {
  gap: 12px;
}

.item p {
  gap: 2px 6px;
}

.description {
  display: -webkit-box;
  max-width: 30em;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 1;
}
</style>
