<script setup lang="ts">
import { ElInput, ElOption, ElSelect, ElSwitch } from 'element-plus'
import { words } from '@/i18n/words'
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import type { basicsOf } from './catalogs'
import type { CategoryChoice } from './categories'
import { t } from './messages'
import PictureField from './PictureField.vue'

const values = defineModel<ReturnType<typeof basicsOf>>({ required: true })
defineProps<{ categories: CategoryChoice[] }>()
</script>

<template>
  <div class="top">
    <PictureField v-model="values.image" />
    <div class="grow">
      <FormField name="name" :label="words.name" required><ElInput v-model="values.name" /></FormField>
      <FormField name="categoryId" :label="t.category" :hint="categories.length === 0 ? t.addCategoryFirst : ''" required>
        <ElSelect v-model="values.categoryId">
          <ElOption v-for="{ value, label } in categories" :key="value" :value :label />
        </ElSelect>
      </FormField>
    </div>
  </div>
  <div class="fields">
    <FormField name="price" :label="words.price" required><NumberInput v-model="values.price" money /></FormField>
    <slot />
    <FormField name="status" :label="t.onSale"><ElSwitch v-model="values.status" :active-value="1" :inactive-value="0" /></FormField>
  </div>
  <FormField name="description" :label="t.description">
    <ElInput v-model="values.description" type="textarea" :autosize="{ minRows: 2 }" resize="none" />
  </FormField>
</template>

<style scoped>
.top {
  display: flex;
  gap: 18px;
}
</style>
