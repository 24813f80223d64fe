<script setup lang="ts">
import { ElOption, ElSelect } from 'element-plus'
import { ref } from 'vue'
import { money } from '@/format/numbers'
import FoodPicture from '@/ui/FoodPicture.vue'
import { useLoad } from '@/ui/useLoad'
import type { Catalog, MenuItem } from './catalogs'
import { saleStates } from './messages'

/** Searches the menu by name, and hands over the item that is picked. */
const props = defineProps<{ catalogs: Catalog<MenuItem>[]; label: string; picked?: string; taken?: number[] }>()
defineEmits<{ pick: [item: MenuItem, catalog: Catalog<MenuItem>] }>()

const name = ref('')
const found = useLoad(async () => {
  const query = { page: 1, pageSize: 50, name: name.value }
  const pages = await Promise.all(props.catalogs.map(async (catalog) => (await catalog.page(query)).records.map((item) => ({ item, catalog }))))
  return pages.flat()
}, name)
</script>

<template>
  <ElSelect
    :model-value="picked"
    filterable
    remote
    remote-show-suffix
    default-first-option
    fit-input-width
    value-key="item.id"
    :reserve-keyword="false"
    :placeholder="label"
    :aria-label="label"
    :no-data-text="found.failure?.message"
    :remote-method="(typed: string) => (name = typed.trim())"
    @change="$emit('pick', $event.item, $event.catalog)"
  >
    <ElOption v-for="choice in found.data" :key="choice.item.id" class="choice row" :value="choice" :label="choice.item.name" :disabled="taken?.includes(choice.item.id)">
      <FoodPicture :src="choice.item.image" :size="32" />
      <span class="grow">{{ choice.item.name }}</span>
      <span class="faint">{{ choice.item.status === 1 ? money(choice.item.price) : saleStates[0] }}</span>
    </ElOption>
  </ElSelect>
</template>

<style scoped>
.choice {
  height: 44px;
  padding-inline: 12px;
}
</style>
