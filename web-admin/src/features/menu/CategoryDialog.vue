<script setup lang="ts">
import { ElInput, ElSegmented } from 'element-plus'
import { api, unwrap } from '@/api/client'
import type { Category } from '@/api/types'
import { words } from '@/i18n/words'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import { useForm } from '@/ui/useForm'
import { CategoryType } from './categories'
import { categoryTypes, t } from './messages'

const { category } = defineProps<{ category?: Category }>()
const types = Object.values(CategoryType).map((value) => ({ value, label: categoryTypes[value] }))

const form = useForm({ name: category?.name ?? '', type: category?.type ?? CategoryType.dish, sort: category?.sort ?? 10 }, ({ name, type, sort }) =>
  unwrap(category ? api.PUT('/admin/category', { body: { id: category.id, name, sort } }) : api.POST('/admin/category', { body: { name, type, sort, status: 1 } })),
)
</script>

<template>
  <FormDialog :form :title="category ? t.editCategory : t.newCategory">
    <FormField name="name" :label="words.name" required><ElInput v-model="form.values.name" /></FormField>
    <FormField v-if="!category" name="type" :label="t.type"><ElSegmented v-model="form.values.type" :options="types" /></FormField>
    <FormField name="sort" :label="t.sort" :hint="t.sortHint" required><NumberInput v-model="form.values.sort" /></FormField>
  </FormDialog>
</template>
