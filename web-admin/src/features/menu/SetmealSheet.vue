<script setup lang="ts">
import { X } from '@lucide/vue'
import { ElInputNumber } from 'element-plus'
import { computed } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Setmeal } from '@/api/types'
import { money, sumMoney } from '@/format/numbers'
import { words } from '@/i18n/words'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import IconButton from '@/ui/IconButton.vue'
import { useForm } from '@/ui/useForm'
import BasicFields from './BasicFields.vue'
import { basicsOf, dishes, type MenuItem } from './catalogs'
import type { CategoryChoice } from './categories'
import ItemPicker from './ItemPicker.vue'
import { t } from './messages'

const { item } = defineProps<{ item?: Setmeal; categories: CategoryChoice[] }>()

const setmealDishes = item?.setmealDishes.map(({ dishId, name, price, copies }) => ({ dishId, name, price, copies })) ?? []
const form = useForm({ ...basicsOf(item), setmealDishes }, (body, changed) =>
  unwrap(item ? api.PUT('/admin/setmeal', { body: { ...changed, id: item.id } }) : api.POST('/admin/setmeal', { body })),
)
const members = form.values.setmealDishes
const separately = computed(() => sumMoney(members.map(({ price, copies }) => ({ price, quantity: copies }))))

const add = ({ id, name, price }: MenuItem) => members.push({ dishId: id, name, price, copies: 1 })
</script>

<template>
  <FormDialog :form sheet :title="item ? t.editSetmeal : t.newSetmeal">
    <BasicFields :model-value="form.values" :categories />
    <FormField name="setmealDishes" :label="t.members" required>
      <ItemPicker :catalogs="[dishes]" :label="t.pickDish" :taken="members.map((member) => member.dishId)" @pick="add" />
    </FormField>
    <ul v-if="members.length > 0" class="members ruled">
      <li v-for="(member, at) in members" :key="member.dishId" class="row">
        <strong class="grow">{{ member.name }}</strong>
        <span class="faint">{{ money(member.price) }}</span>
        <ElInputNumber v-model="member.copies" :min="1" :max="99" :precision="0" :value-on-clear="1" :aria-label="t.copies(member.name)" />
        <IconButton :icon="X" :label="`${words.remove} ${member.name}`" @click="members.splice(at, 1)" />
      </li>
      <li class="faint">{{ t.separately(money(separately)) }}</li>
    </ul>
  </FormDialog>
</template>

<style scoped>
.members {
  padding: 2px 14px;
  border-radius: 12px;
  background: var(--paper);
}
</style>
