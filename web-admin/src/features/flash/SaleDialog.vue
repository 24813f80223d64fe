<script setup lang="ts">
import { ElCheckbox } from 'element-plus'
import { ref } from 'vue'
import { api, unwrap } from '@/api/client'
import { Failure } from '@/api/failure'
import type { Sale } from '@/api/types'
import { dishes, setmeals, type Catalog, type MenuItem } from '@/features/menu/catalogs'
import ItemPicker from '@/features/menu/ItemPicker.vue'
import { useShop } from '@/features/shop/useShop'
import { money } from '@/format/numbers'
import { words } from '@/i18n/words'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import TimeInput from '@/ui/TimeInput.vue'
import { useForm } from '@/ui/useForm'
import { t } from './messages'

const { sale } = defineProps<{ sale?: Sale }>()
const shop = useShop()

const picked = ref(sale && { name: sale.name, price: sale.originalPrice })
const { dishId, setmealId, price, stock = 50, captcha = true, prepaid = shop.info?.onlinePayment, beginTime = shop.minuteIn(0), endTime = shop.minuteIn(60) } = sale ?? {}

const form = useForm({ dishId: dishId ?? undefined, setmealId: setmealId ?? undefined, price, stock, captcha, prepaid, beginTime, endTime }, (body, changed) => {
  if (!picked.value) throw Failure.at('dishId', words.required)
  return unwrap(sale ? api.PUT('/admin/seckill', { body: { ...changed, id: sale.id } }) : api.POST('/admin/seckill', { body }))
})

function pick(item: MenuItem, catalog: Catalog<MenuItem>) {
  picked.value = item
  form.values.dishId = catalog === dishes ? item.id : undefined
  form.values.setmealId = catalog === setmeals ? item.id : undefined
}
</script>

<template>
  <FormDialog :form :title="sale ? `${t.edit}: ${sale.name}` : t.create">
    <FormField v-if="!sale" name="dishId" class="is-required" :label="t.item">
      <ItemPicker :catalogs="[dishes, setmeals]" :label="t.pickItem" :picked="picked?.name" @pick="pick" />
    </FormField>
    <div class="fields">
      <FormField name="price" :label="t.price" :hint="picked && t.usually(money(picked.price))" required><NumberInput v-model="form.values.price" money /></FormField>
      <FormField name="stock" :label="t.stock" required><NumberInput v-model="form.values.stock" /></FormField>
    </div>
    <FormField name="beginTime" :label="t.beginTime" required><TimeInput v-model="form.values.beginTime" dated /></FormField>
    <FormField name="endTime" :label="t.endTime" required><TimeInput v-model="form.values.endTime" dated /></FormField>
    <ElCheckbox v-model="form.values.captcha" :label="t.captcha" />
    <ElCheckbox v-if="shop.info?.onlinePayment" v-model="form.values.prepaid" :label="t.prepaid" />
  </FormDialog>
</template>
