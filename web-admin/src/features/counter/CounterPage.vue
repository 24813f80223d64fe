<script setup lang="ts">
import { ReceiptText } from '@lucide/vue'
import { useIntervalFn } from '@vueuse/core'
import { ElDrawer } from 'element-plus'
import { computed, onUnmounted, ref } from 'vue'
import { api, unwrap } from '@/api/client'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { money } from '@/format/numbers'
import { includesLoosely } from '@/format/text'
import { words } from '@/i18n/words'
import EmptyState from '@/ui/EmptyState.vue'
import LoadState from '@/ui/LoadState.vue'
import PageFrame from '@/ui/PageFrame.vue'
import { isPhone } from '@/ui/screenSize'
import SearchInput from '@/ui/SearchInput.vue'
import { useLoad } from '@/ui/useLoad'
import { lineOf, type Item } from './bill'
import BillPanel from './BillPanel.vue'
import ItemTile from './ItemTile.vue'
import { t } from './messages'
import OptionsDialog from './OptionsDialog.vue'
import { useTill } from './useTill'

const till = useTill()
const live = useLiveOrders()
live.atTill = true
onUnmounted(() => (live.atTill = false))

const menu = useLoad(async () => {
  const [whole, portions] = await Promise.all([unwrap(api.GET('/user/menu')), unwrap(api.GET('/user/menu/stock'))])
  const items: Item[] = [
    ...whole.dishes.map((dish) => ({ ...dish, ref: { dishId: dish.id } })),
    ...whole.setmeals.map((meal) => ({ ...meal, optionGroups: [], ref: { setmealId: meal.id } })),
  ].map((item) => ({ ...item, left: portions.find(({ id }) => id === item.id)?.left }))
  return whole.categories.map((category) => ({ ...category, items: items.filter((item) => item.categoryId === category.id) })).filter(({ items }) => items.length > 0)
})
useIntervalFn(() => void Promise.all([menu.reload(), till.quote.reload()]), 5000)

const search = ref('')
const categoryId = ref(0)
const shown = computed(() =>
  (menu.data ?? []).flatMap(({ id, items }) => (search.value || [0, id].includes(categoryId.value) ? items : [])).filter(({ name }) => includesLoosely(name, search.value)),
)

function browse(id: number) {
  categoryId.value = id
  search.value = ''
}

const choosing = ref<Item>()
function tap(item: Item) {
  if (item.optionGroups.length > 0) choosing.value = item
  else till.add(lineOf(item))
}

const billOpen = ref(false)
</script>

<template>
  <div class="till">
    <BillPanel v-if="!isPhone" :till class="card beside" />
    <PageFrame wide>
      <template #actions><SearchInput v-model="search" :label="t.find" /></template>
      <LoadState v-slot="{ data }" :load="menu">
        <div v-if="data.length > 0" class="categories row" role="group" :aria-label="t.categories">
          <button v-for="{ id, name } in [{ id: 0, name: words.all }, ...data]" :key="id" type="button" :aria-pressed="!search && id === categoryId" @click="browse(id)">
            {{ name }}
          </button>
        </div>
        <div v-if="shown.length > 0" class="tiles" :inert="till.frozen">
          <ItemTile v-for="item in shown" :key="item.id" :item :taken="till.portions(item.id)" @click="tap(item)" />
        </div>
        <EmptyState v-else class="card" :text="search ? words.noMatch : t.emptyMenu" />
      </LoadState>
    </PageFrame>

    <template v-if="isPhone">
      <button type="button" class="bill-bar row" @click="billOpen = true">
        <ReceiptText :size="20" />
        <span class="grow">{{ t.bill }} · {{ t.portions(till.portions()) }}</span>
        <strong>{{ money(till.quote.data?.amount ?? 0) }}</strong>
      </button>
      <ElDrawer v-model="billOpen" direction="btt" size="92%" :title="t.bill" :with-header="false" style="--el-drawer-padding-primary: 0; border-radius: 18px 18px 0 0">
        <BillPanel :till closable @close="billOpen = false" />
      </ElDrawer>
    </template>
    <OptionsDialog v-if="choosing" :item="choosing" @add="till.add" @close="choosing = undefined" />
  </div>
</template>

<style scoped>
.till {
  display: flex;
  gap: var(--gap);
  align-items: flex-start;
}

/* The bill is on the left, because notices of new orders cover the bottom right. */
.beside {
  position: sticky;
  top: 16px;
  flex: 0 0 clamp(310px, 28vw, 380px);
  height: calc(100dvh - 68px);
}

.categories {
  position: sticky;
  z-index: 2;
  top: 0;
  margin-block: -8px;
  padding-block: 8px;
  overflow-x: auto;
  background: var(--paper);
  scrollbar-width: none;
}

.categories button {
  flex: none;
  height: 42px;
  padding-inline: 16px;
  border-radius: 21px;
  background: var(--paper-deep);
  color: var(--ink-soft);
  font-weight: 550;
}

.categories [aria-pressed='true'] {
  background: var(--ink);
  color: #fff;
}

.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(clamp(104px, 12.5vw, 140px), 1fr));
  gap: 10px;
}

.tiles[inert] {
  opacity: 0.5;
}

.bill-bar {
  position: fixed;
  z-index: 19;
  inset: auto 12px calc(66px + env(safe-area-inset-bottom));
  height: 52px;
  padding-inline: 18px;
  border-radius: var(--radius);
  background: var(--accent-deep);
  box-shadow: var(--shadow-lifted);
  color: #fff;
  font-size: 15px;
  font-weight: 550;
}

.bill-bar strong {
  font-size: 19px;
}

:global(body:has(.bill-bar) .alerts) {
  margin-bottom: 60px;
}

@media (hover: hover) {
  .categories {
    flex-wrap: wrap;
  }
}
</style>
