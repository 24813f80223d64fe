<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core'
import { ElCheckbox } from 'element-plus'
import { computed, ref } from 'vue'
import { api, unwrap } from '@/api/client'
import { includesLoosely } from '@/format/text'
import { words } from '@/i18n/words'
import EmptyState from '@/ui/EmptyState.vue'
import { useCommands } from '@/ui/feedback'
import LoadState from '@/ui/LoadState.vue'
import PageFrame from '@/ui/PageFrame.vue'
import SearchInput from '@/ui/SearchInput.vue'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'
import StockCard from './StockCard.vue'

const stock = useLoad(async () => {
  const [dishes, portions] = await Promise.all([unwrap(api.GET('/admin/dish/list')), unwrap(api.GET('/user/menu/stock'))])
  return { dishes: dishes.toSorted((a, b) => a.categoryId - b.categoryId || a.id - b.id), left: new Map(portions.map(({ id, left }) => [id, left])) }
})
useIntervalFn(() => void stock.reload(), 10_000)
const commands = useCommands(() => stock.reload())

const search = ref('')
const onlySoldOut = ref(false)

const shown = computed(() =>
  (stock.data?.dishes ?? []).filter((dish) => {
    const options = dish.optionGroups.flatMap((group) => group.options)
    const runOut = dish.soldOut || stock.data?.left.get(dish.id) === 0 || options.some((option) => option.soldOut)
    return (runOut || !onlySoldOut.value) && [dish, ...options].some(({ name }) => includesLoosely(name, search.value))
  }),
)
const categories = computed(() => new Set(shown.value.map((dish) => dish.categoryName)))

function mark(id: number, soldOut: boolean, optionId?: number) {
  return commands.run(`${id}/${optionId}`, () => unwrap(api.PUT('/admin/dish/soldOut', { body: { id, optionId, soldOut } })))
}
</script>

<template>
  <PageFrame :subtitle="t.stockSubtitle">
    <div class="row" role="search">
      <SearchInput v-model="search" :label="t.findByName" />
      <ElCheckbox v-model="onlySoldOut" :label="t.onlySoldOut" />
    </div>
    <LoadState v-slot="{ data }" :load="stock">
      <section v-for="category in categories" :key="category" :aria-label="category">
        <h2>{{ category }}</h2>
        <ul>
          <StockCard
            v-for="dish in shown.filter((other) => other.categoryName === category)"
            :key="dish.id"
            :dish
            :left="data.left.get(dish.id)"
            @mark="(soldOut, optionId) => mark(dish.id, soldOut, optionId)"
          />
        </ul>
      </section>
      <EmptyState v-if="shown.length === 0" class="card" :text="data.dishes.length > 0 ? words.noMatch : t.nothingOnSale" />
    </LoadState>
  </PageFrame>
</template>

<style scoped>
h2 {
  margin: 4px 0 10px;
}

ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(280px, 1fr));
  gap: 12px;
}
</style>
